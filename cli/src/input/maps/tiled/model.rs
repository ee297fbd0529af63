//! What matters here of a Tiled map. The fields have the names that both TMX and JSON give them.

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Document {
    pub orientation: String,
    pub width: u32,
    pub height: u32,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub hexsidelength: f64,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub objectalignment: String,
    pub tiles: Tiles,
    /// Where JSON had the tiles' properties before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Tiles {
    Listed(Vec<Tile>),
    /// By id, before Tiled 1.2.
    Keyed(BTreeMap<String, Tile>),
}

impl Default for Tiles {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    pub properties: Properties,
}

/// A layer of tiles or of objects, or a group of layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: u32,
    pub height: u32,
    pub encoding: String,
    pub compression: String,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub enum Data {
    Ids(Vec<u32>),
    /// In the layer's encoding.
    Text(String),
}

/// By hand, since a derived choice would first copy a large array at 32 bytes a tile.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("tile ids or base64 text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut ids: A) -> Result<Data, A::Error> {
                let ids = std::iter::from_fn(|| ids.next_element().transpose());
                ids.collect::<Result<_, _>>().map(Data::Ids)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

/// What is left out may come from the template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub name: Option<String>,
    #[serde(alias = "type")]
    pub class: String,
    pub properties: Properties,
    pub template: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// Clockwise about `x` and `y`, in degrees.
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub polygon: Vec<Vertex>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Vertex {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub struct Template {
    pub object: Object,
}

/// The custom properties that bear on movement.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "Json")]
pub struct Properties {
    pub is_wall: Option<bool>,
    /// As written; it is checked only if it is used.
    pub cost: Option<String>,
}

impl Properties {
    pub fn set(&mut self, name: &str, value: &str) {
        let value = value.trim();
        if name.trim().eq_ignore_ascii_case("cost") {
            self.cost = Some(value.to_owned());
        } else if means_wall(name) {
            let is_off = ["false", "0", "no"].iter().any(|off| value.eq_ignore_ascii_case(off));
            self.is_wall = Some(!is_off || self.is_wall == Some(true));
        }
    }

    /// A class such as "Wall" counts as that property.
    pub fn of_class(&self, class: &str) -> Self {
        self.or(&Self { is_wall: means_wall(class).then_some(true), cost: None })
    }

    /// These, with what they leave open from those of a group or a template.
    pub fn or(&self, inherited: &Self) -> Self {
        let cost = self.cost.as_ref().or(inherited.cost.as_ref()).cloned();
        Self { is_wall: self.is_wall.or(inherited.is_wall), cost }
    }

    /// Whether they say anything at all.
    pub fn speak(&self) -> bool {
        self.is_wall.is_some() || self.cost.is_some()
    }
}

fn means_wall(name: &str) -> bool {
    ["collides", "solid", "wall"].iter().any(|word| name.trim().eq_ignore_ascii_case(word))
}

/// A list of names and values, or before Tiled 1.2 an object.
impl From<Json> for Properties {
    fn from(json: Json) -> Self {
        let mut properties = Self::default();
        let mut set = |name: &str, value: &Json| match value {
            Json::String(text) => properties.set(name, text),
            _ => properties.set(name, &value.to_string()),
        };
        for entry in json.as_array().into_iter().flatten() {
            set(entry["name"].as_str().unwrap_or_default(), &entry["value"]);
        }
        json.as_object().into_iter().flatten().for_each(|(name, value)| set(name, value));
        properties
    }
}
