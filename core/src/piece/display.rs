//! Writes a piece as text, in one form for all its spellings.

use super::layout::HEXAGONS;
use super::{Leap, MoveKind, Piece, Rule};
use crate::base::limits::MAX_LEAP_KINDS;
use std::fmt;

/// Writes the piece as leaps, in a form that parses back.
impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = HEXAGONS.iter().find(|(_, layout)| *layout == self.layout) {
            return formatter.write_str(name);
        }
        if self.is_large() {
            write!(formatter, "{}x{} ", self.size.0, self.size.1)?;
        }
        let (mut separator, mut kinds, mut last_kind) = ("", 0, Leap::default());
        for rule in self.rules() {
            let kind = rule.leap.canonical();
            // Kinds past the limit were written with "only", and must be again.
            let is_whole =
                self.has_all_reflections(rule) && (kinds < MAX_LEAP_KINDS || kind == last_kind);
            if is_whole && kind != last_kind {
                (kinds, last_kind) = (kinds + 1, kind);
            }
            if !is_whole || rule.leap == kind {
                formatter.write_str(std::mem::replace(&mut separator, "+"))?;
                write_term(formatter, rule, is_whole)?;
            }
        }
        Ok(())
    }
}

impl Piece {
    fn has_all_reflections(&self, rule: Rule) -> bool {
        let has = |&leap: &Leap| self.rules().any(|other| other == Rule { leap, ..rule });
        rule.leap.canonical().reflections().0.iter().all(has)
    }
}

fn write_term(formatter: &mut fmt::Formatter<'_>, rule: Rule, is_whole: bool) -> fmt::Result {
    let only = if is_whole { "" } else { "only " };
    let modifier = match rule.kind {
        MoveKind::Leap => "",
        MoveKind::Lame => "lame ",
        MoveKind::Ride => "ride ",
    };
    write!(formatter, "{only}{modifier}{},{}", rule.leap.dx, rule.leap.dy)?;
    if rule.cost > 1 { write!(formatter, "*{}", rule.cost) } else { Ok(()) }
}

impl fmt::Debug for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Piece({self})")
    }
}
