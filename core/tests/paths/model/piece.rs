//! The model's own reading of a piece's text.

use leapgrid_core::ErrorKind::{self, BadPiece, TooLarge};
use leapgrid_core::{Layout, MoveKind, Piece};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// On hexagons, in axial coordinates.
    pub leap: (i32, i32),
    pub cost: u64,
    pub kind: MoveKind,
}

impl Rule {
    fn is_as_good_as(&self, other: &Self) -> bool {
        let is_step = self.leap.0.abs() <= 1 && self.leap.1.abs() <= 1;
        let freedom = |kind| match kind {
            MoveKind::Lame if !is_step => 0,
            MoveKind::Ride => 2,
            _ => 1,
        };
        self.leap == other.leap
            && self.cost <= other.cost
            && freedom(self.kind) >= freedom(other.kind)
    }
}

/// Every move of every term, with repeats and those that another always beats.
#[derive(Clone, Debug)]
pub struct Unit {
    pub text: String,
    pub rules: Vec<Rule>,
    pub size: (i32, i32),
    pub layout: Layout,
}

const HEXAGONS: [(&str, Layout); 5] = [
    ("hex", Layout::HexAxial),
    ("hex-odd-r", Layout::HexOddR),
    ("hex-even-r", Layout::HexEvenR),
    ("hex-odd-q", Layout::HexOddQ),
    ("hex-even-q", Layout::HexEvenQ),
];

pub const HEXAGON_SIDES: [(i32, i32); 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];

impl Unit {
    pub fn read(text: &str) -> Result<Self, ErrorKind> {
        let lower = text.trim().to_ascii_lowercase();
        let unit = |rules, size, layout| Self { text: text.into(), rules, size, layout };
        if let Some(&(_, layout)) = HEXAGONS.iter().find(|(name, _)| *name == lower) {
            let rules = HEXAGON_SIDES.map(|leap| Rule { leap, cost: 1, kind: MoveKind::Leap });
            return Ok(unit(rules.into(), (1, 1), layout));
        }
        let (size, terms) = split_size(&lower)?;
        let rules = terms.split('+').map(read_term).collect::<Result<Vec<_>, _>>()?.concat();
        Ok(unit(rules, size, Layout::Square))
    }

    pub fn is_large(&self) -> bool {
        self.size != (1, 1)
    }

    pub fn rides(&self) -> bool {
        self.rules.iter().any(|rule| rule.kind == MoveKind::Ride)
    }

    pub fn leaps(&self) -> BTreeSet<(i32, i32)> {
        self.rules.iter().map(|rule| rule.leap).collect()
    }

    /// Names a part in which the library's piece is not this unit. It may leave out a move that
    /// another always beats.
    pub fn differences_from(&self, piece: &Piece) -> Option<&'static str> {
        let moves = piece.move_rules();
        let rules: Vec<_> = moves
            .map(|it| Rule { leap: (it.dx, it.dy), cost: it.cost.into(), kind: it.kind })
            .collect();
        let covers = |these: &[Rule], those: &[Rule]| {
            those.iter().all(|rule| these.iter().any(|other| other.is_as_good_as(rule)))
        };
        let parts = [
            ("size", piece.size() == (self.size.0 as u32, self.size.1 as u32)),
            ("layout", piece.layout() == self.layout),
            ("moves", covers(&rules, &self.rules) && covers(&self.rules, &rules)),
        ];
        parts.into_iter().find(|&(_, agrees)| !agrees).map(|(part, _)| part)
    }
}

fn split_size(text: &str) -> Result<((i32, i32), &str), ErrorKind> {
    let is_number = |word: &str| number(word, 0, u64::MAX) != Err(BadPiece);
    let Some((width, rest)) = text.split_once('x').filter(|(width, _)| is_number(width)) else {
        return Ok(((1, 1), text));
    };
    let (height, terms) = rest.trim_start().split_once(char::is_whitespace).ok_or(BadPiece)?;
    Ok(((number(width, 1, 16)? as i32, number(height, 1, 16)? as i32), terms))
}

fn number(word: &str, least: u64, most: u64) -> Result<u64, ErrorKind> {
    let digits = word.trim();
    if digits.is_empty() || digits.contains(|letter: char| !letter.is_ascii_digit()) {
        return Err(BadPiece);
    }
    match digits.parse() {
        Ok(value) if value < least => Err(BadPiece),
        Ok(value) if value <= most => Ok(value),
        _ => Err(TooLarge),
    }
}

fn after_modifier<'a>(text: &'a str, modifier: &str) -> Option<&'a str> {
    let rest = text.trim_start().strip_prefix(modifier)?;
    rest.starts_with(char::is_whitespace).then_some(rest)
}

fn read_term(term: &str) -> Result<Vec<Rule>, ErrorKind> {
    if term.trim() == "octile" {
        return Ok([read_term("wazir*70")?, read_term("ferz*99")?].concat());
    }
    let (body, cost) = term.split_once('*').unwrap_or((term, "1"));
    let body = spelt_out(body.trim());
    let (is_only, body) = after_modifier(body, "only").map_or((false, body), |rest| (true, rest));
    let (kind, body) = [("lame", MoveKind::Lame), ("ride", MoveKind::Ride)]
        .into_iter()
        .find_map(|(modifier, kind)| Some((kind, after_modifier(body, modifier)?)))
        .unwrap_or((MoveKind::Leap, body));
    let leaps = if is_only {
        vec![read_leap(body, true)?]
    } else {
        let leaps = leaps_of_name(body.trim()).split('+').map(|leap| read_leap(leap, false));
        leaps.collect::<Result<Vec<_>, _>>()?.into_iter().flat_map(reflections).collect()
    };
    let cost = number(cost, 1, 65535)?;
    Ok(leaps.into_iter().map(|leap| Rule { leap, cost, kind }).collect())
}

fn spelt_out(name: &str) -> &str {
    match name {
        "rook" => "ride wazir",
        "bishop" => "ride ferz",
        "queen" => "ride king",
        "nightrider" => "ride knight",
        "horse" => "lame knight",
        "elephant" => "lame alfil",
        other => other,
    }
}

fn leaps_of_name(name: &str) -> &str {
    match name {
        "king" => "0,1+1,1",
        "knight" => "1,2",
        "wazir" => "0,1",
        "ferz" => "1,1",
        "dabbaba" => "0,2",
        "alfil" => "2,2",
        "threeleaper" => "0,3",
        "camel" => "1,3",
        "zebra" => "2,3",
        "giraffe" => "1,4",
        "antelope" => "3,4",
        "flamingo" => "1,6",
        "fiveleaper" => "0,5+3,4",
        "gnu" => "1,2+1,3",
        other => other,
    }
}

fn read_leap(text: &str, may_be_negative: bool) -> Result<(i32, i32), ErrorKind> {
    let component = |word: &str| match word.trim().strip_prefix('-') {
        Some(digits) if may_be_negative => Ok(-(number(digits, 0, 16)? as i32)),
        _ => number(word, 0, 16).map(|length| length as i32),
    };
    let (dx, dy) = text.split_once(',').ok_or(BadPiece)?;
    Some((component(dx)?, component(dy)?)).filter(|&leap| leap != (0, 0)).ok_or(BadPiece)
}

fn reflections((a, b): (i32, i32)) -> BTreeSet<(i32, i32)> {
    [(a, b), (b, a)].into_iter().flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]).collect()
}
