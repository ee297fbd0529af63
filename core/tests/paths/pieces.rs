//! The grammar of pieces, against the model's reading of it.

use crate::edited_grids::{Scene, any_piece, saved};
use crate::model::{Model, Unit};
use crate::{Dice, cases, dice};
use leapgrid_core::ErrorKind::{self, BadPiece, NeedsBounds, TooLarge};
use leapgrid_core::{Grid, Piece, Rect};
use proptest::prelude::*;

fn parse(text: &str) -> Result<Piece, ErrorKind> {
    text.parse().map_err(|error: leapgrid_core::Error| error.kind())
}

/// Drops, doubles or swaps a letter.
fn mistyped(dice: &mut Dice, text: &str) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let place = dice.between(0, letters.len() as i32 - 1) as usize;
    match dice.between(0, 2) {
        0 => _ = letters.remove(place),
        1 => letters.insert(place, letters[place]),
        _ => letters[place] = dice.pick(&['+', '*', ',', '-', 'x', '0', '9', ' ', 'é']),
    }
    letters.into_iter().collect()
}

proptest! {
    #![proptest_config(cases(3000))]
    #[test]
    fn a_piece_is_what_the_model_reads(mut dice in dice()) {
        let text = any_piece(&mut dice);
        let text = if dice.chance(50) { mistyped(&mut dice, &text) } else { text };
        let (piece, unit) = (parse(&text), Unit::read(&text));
        prop_assert_eq!(piece.is_ok(), unit.is_ok(), "{:?}", text);
        if let (Ok(piece), Ok(unit)) = (piece, unit) {
            prop_assert_eq!(unit.differences_from(&piece), None, "{:?}", text);
            prop_assert_eq!(parse(&piece.to_string()), Ok(piece));
        }
    }
}

#[test]
fn every_name_is_what_the_model_reads() {
    let names = "king knight wazir ferz dabbaba alfil threeleaper camel zebra giraffe antelope \
        flamingo fiveleaper gnu rook bishop queen nightrider horse elephant octile";
    for name in names.split(' ') {
        assert_eq!(
            Unit::read(name).unwrap().differences_from(&parse(name).unwrap()),
            None,
            "{name}"
        );
    }
}

#[test]
fn malformed_text_is_a_bad_piece() {
    let texts = "| |+|king+|+king|king*|king*0|king*-1|king*2*3|king*1.5|*2|0,0|only 0,0|-1,2|1,-2|\
        lame -1,2|only king|only rook|only|lame|only1,2|ridewazir|lame1,2|lame ride wazir|\
        ride only 1,0|only only 1,0|ride rook|lame horse|lame queen|octile*2|ride octile|2x2|2x2king|\
        2x21,2|0x2 king|2x0 king|x2 king|2x king|2x2 2x2 king|king+2x2 wazir|-2x2 king|hex*2|hex*1|\
        2x2 hex|1x1 hex|ride hex|hex+king|king+hex|hex+hex|hex-|hex-odd|hex-odd-s|1,2,3|ki ng|1 2,3";
    for text in texts.split('|') {
        assert_eq!(parse(text).err(), Some(BadPiece), "{text:?}");
        assert_eq!(Unit::read(text).err(), Some(BadPiece), "the model, on {text:?}");
    }
}

#[test]
fn limits_are_exact() {
    let eight_kinds = "1,2+1,3+1,4+1,5+1,6+1,7+1,8+1,9";
    let rows =
        |count: i32| (0..count).map(|index| format!("only {},{}", index % 16 + 1, index / 16));
    let one_way = |count| rows(count).collect::<Vec<_>>().join("+");
    for (within, past) in [
        ("king*65535", "king*65536"),
        ("16,16", "0,17"),
        ("only -16,16", "only -17,0"),
        ("16x16 king", "17x1 king"),
        ("1x16 king", "1x99999999999999999999999 king"),
        ("king*000000000000000000000001", "king*99999999999999999999999"),
        (eight_kinds, "0,1+0,2+0,3+0,4+0,5+0,6+0,7+0,8+0,9"),
        (&format!("{eight_kinds}+knight"), &format!("{eight_kinds}+only 1,0")),
        (&one_way(64), &one_way(65)),
    ] {
        assert!(parse(within).is_ok(), "{within}");
        assert_eq!(parse(past).err(), Some(TooLarge), "{past}");
    }
}

#[test]
fn only_plain_leapers_may_have_the_infinite_board() {
    let on_it = |text| Grid::new(parse(text).unwrap(), None).err().map(|error| error.kind());
    for text in ["king*2", "octile", "only 1,0", "horse", "rook", "2x1 king", "hex", "hex-odd-q"] {
        assert_eq!(on_it(text), Some(NeedsBounds), "{text}");
    }
    for text in ["king*1", "1x1 king", "gnu", "fiveleaper+flamingo"] {
        assert_eq!(on_it(text), None, "{text}");
    }
}

#[test]
fn spelling_does_not_show_in_a_saved_grid() {
    let bytes =
        |text: &str| saved(&Scene::of(&Model::new(text, Rect::of_size(4, 4).unwrap())).grid);
    for spellings in [
        &["king", "ferz+wazir", "1x1 1,1*1+1,0", "king+wazir", "king+wazir*3", " King\t"][..],
        &["octile", "ferz*99+wazir*70", "wazir * 70 + king * 99"],
        &["queen*2", "ride king*2", "bishop*2+rook*2", "ride  1 , 1*2+ride 0,1*2"],
        &["horse", "lame knight", "lame 2,1"],
        &["only 1,0+only 0,-1", "only -0,-1+only 1,0+only 1,0"],
        &["wazir*2", "only 1,0*2+only -1,0*2+only 0,1*2+only 0,-1*2"],
        &["2x3 gnu", "2 x 3 camel+knight"],
    ] {
        for text in spellings {
            assert_eq!(bytes(text), bytes(spellings[0]), "{text}");
        }
    }
}
