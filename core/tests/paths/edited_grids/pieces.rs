//! Random pieces, as text.

use crate::Dice;

const HEXAGONS: [&str; 5] = ["hex", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"];

fn term(dice: &mut Dice) -> String {
    let modifier = dice.pick(&["", "", "", "lame ", "ride "]);
    let cost = dice.pick(&["", "", "*2", "*3", "*7", "*65535"]);
    match dice.between(0, 5) {
        0 => format!("{}{cost}", dice.pick(&["rook", "bishop", "nightrider", "horse", "elephant"])),
        1 | 2 => format!("{modifier}{}{cost}", dice.pick(&["wazir", "wazir", "ferz", "king"])),
        3 => format!("{modifier}{},{}{cost}", dice.between(0, 3), dice.between(1, 4)),
        _ => {
            let (long, short) = (dice.pick(&[-3, -2, -1, -1, 1, 1, 2]), dice.between(-1, 1));
            let (dx, dy) = dice.pick(&[(long, short), (short, long)]);
            format!("only {modifier}{dx},{dy}{cost}")
        }
    }
}

fn with_size(dice: &mut Dice, piece: &str) -> String {
    let size = dice.pick(&["2x2 ", "2x1 ", "1x3 ", "3x2 "]);
    format!("{}{piece}", dice.pick(&["", "", "", "", size]))
}

/// From the whole grammar.
pub fn any_piece(dice: &mut Dice) -> String {
    let terms = match dice.between(0, 9) {
        0 => return dice.pick(&HEXAGONS).into(),
        1 | 2 => return game_piece(dice),
        3 => vec![dice.piece()],
        _ => (0..dice.between(1, 4)).map(|_| term(dice)).collect(),
    };
    with_size(dice, &terms.join("+"))
}

/// One that games use, and so one that fast paths take or must just refuse.
pub fn game_piece(dice: &mut Dice) -> String {
    let (straight, diagonal) = dice.pick(&[(10, 14), (2, 3), (5, 5), (1, 2), (2, 5), (3, 2)]);
    let costed = format!("wazir*{straight}+ferz*{diagonal}");
    let rare = dice.pick(&["knight", "queen", "rook", "wazir*4", "wazir*40000+ferz*65535"]);
    match dice.pick(&["king", "king", "octile", "octile", &costed, &costed, "wazir", rare, "hex"]) {
        "hex" => dice.pick(&HEXAGONS).into(),
        piece => with_size(dice, piece),
    }
}
