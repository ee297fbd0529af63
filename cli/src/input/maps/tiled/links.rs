//! The tilesets and templates of a map, which may be in files of their own, as XML or JSON.

use super::ids::without_flags;
use super::model::{Object, Properties, Template, Tiles, Tileset};
use super::xml;
use crate::input::Malformed;
use crate::input::files::{load_linked, protect};
use std::collections::BTreeMap;
use std::path::Path;

pub struct Links<'a> {
    folder: Option<&'a Path>,
    /// By global id.
    pub tiles: BTreeMap<u32, Properties>,
    /// How each tileset's tiles stand as objects, by its first global id.
    alignments: BTreeMap<u32, String>,
    templates: BTreeMap<String, Object>,
    /// Whether files that cannot be read are an error, as they may say where the walls are.
    is_strict: bool,
}

impl<'a> Links<'a> {
    pub fn new(
        tilesets: &[Tileset],
        folder: Option<&'a Path>,
        is_strict: bool,
    ) -> Result<Self, Malformed> {
        let (tiles, alignments, templates) = Default::default();
        let mut links = Self { folder, tiles, alignments, templates, is_strict };
        let mut external = BTreeMap::new();
        for tileset in tilesets {
            let Some(source) = &tileset.source else {
                links.add(tileset.firstgid, tileset);
                continue;
            };
            if !external.contains_key(source) {
                external.insert(source, links.load(source, xml::tileset, |json| json)?);
            }
            links.add(tileset.firstgid, &external[source]);
        }
        Ok(links)
    }

    fn load<T: Default, Json: serde::de::DeserializeOwned>(
        &self,
        link: &str,
        from_xml: fn(&str) -> Result<T, Malformed>,
        from_json: fn(Json) -> T,
    ) -> Result<T, Malformed> {
        self.folder.inspect(|folder| protect(&folder.join(link)));
        let loaded =
            load_linked(self.folder, link, |text| match text.trim_start().starts_with('{') {
                true => Ok(from_json(serde_json::from_str(text)?)),
                false => from_xml(text),
            });
        match loaded {
            Err(fault) if self.is_strict => {
                Err(Malformed::whole(format!("{fault}; --wall can do without it")))
            }
            loaded => Ok(loaded.unwrap_or_default()),
        }
    }

    fn add(&mut self, first: u32, tileset: &Tileset) {
        self.alignments.insert(first, tileset.objectalignment.clone());
        let mut add = |id: u32, properties: Properties| {
            if properties.speak() {
                let known = self.tiles.entry(first.saturating_add(id)).or_default();
                *known = properties.or(known);
            }
        };
        match &tileset.tiles {
            Tiles::Listed(tiles) => {
                tiles.iter().for_each(|tile| add(tile.id, tile.properties.of_class(&tile.class)))
            }
            Tiles::Keyed(tiles) => {
                for (id, tile) in
                    tiles.iter().filter_map(|(id, tile)| Some((id.parse().ok()?, tile)))
                {
                    add(id, tile.properties.of_class(&tile.class));
                }
            }
        }
        tileset.tileproperties.iter().for_each(|(&id, properties)| add(id, properties.clone()));
    }

    /// The object with what it inherits from its template, its class and its tile.
    pub fn complete(&mut self, object: &Object) -> Result<Object, Malformed> {
        let mut whole =
            Object { properties: object.properties.of_class(&object.class), ..object.clone() };
        if let Some(tile) = object.gid.and_then(|id| self.tiles.get(&without_flags(id))) {
            whole.properties = whole.properties.or(tile);
        }
        let Some(link) = &object.template else { return Ok(whole) };
        if !self.templates.contains_key(link) {
            let template = self.load(link, xml::template, |json: Template| json.object)?;
            self.templates.insert(link.clone(), template);
        }
        let template = &self.templates[link];
        Ok(Object {
            name: whole.name.or_else(|| template.name.clone()),
            properties: whole.properties.or(&template.properties.of_class(&template.class)),
            width: whole.width.or(template.width),
            height: whole.height.or(template.height),
            rotation: whole.rotation.or(template.rotation),
            // The template counts its tiles in its own way, so only that it is one can be kept.
            gid: whole.gid.or(template.gid.map(|_| 0)),
            ellipse: whole.ellipse || template.ellipse,
            polygon: if whole.polygon.is_empty() {
                template.polygon.clone()
            } else {
                whole.polygon
            },
            ..whole
        })
    }

    pub fn alignment(&self, object: &Object) -> &str {
        let id = without_flags(object.gid.unwrap_or(0));
        self.alignments.range(..=id).next_back().map_or("", |(_, alignment)| alignment)
    }
}
