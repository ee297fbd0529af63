//! A point is read only from text that holds its two numbers, and from every promised spelling.

#![no_main]

use leapgrid_core::{ErrorKind, Point};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match text.parse() {
        Ok(point) => check_reading(&text, point),
        Err(error) => assert_eq!(error.kind(), ErrorKind::BadPoint),
    }
    if let [x, y, ..] = *bytes.as_chunks().0 {
        check_spellings(Point::new(i32::from_le_bytes(x), i32::from_le_bytes(y)));
    }
});

fn check_reading(text: &str, point: Point) {
    let words = text.split(|letter: char| letter.is_whitespace() || "(),".contains(letter));
    let numbers: Vec<i128> = words.filter(|word| !word.is_empty()).map(number).collect();
    assert_eq!(numbers, [point.x.into(), point.y.into()]);
    let [opening, closing, commas] = ['(', ')', ','].map(|mark| text.matches(mark).count());
    assert!(opening == closing && opening <= 1 && commas <= 1);
}

fn number(word: &str) -> i128 {
    let digits = word.strip_prefix(['+', '-']).unwrap_or(word).chars();
    let size = digits.fold(0, |size, digit| size * 10 + i128::from(digit.to_digit(10).unwrap()));
    if word.starts_with('-') { -size } else { size }
}

fn check_spellings(point @ Point { x, y }: Point) {
    let spellings =
        [format!("{x} {y}"), format!("{x:+}\t{y:+}\r\n"), format!(" {x},{y} "), point.to_string()];
    for text in spellings {
        assert_eq!(text.parse(), Ok(point), "{text:?}");
    }
}
