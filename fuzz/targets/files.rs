//! What holds for every kind of input file.

use leapgrid_cli::Malformed;
use std::fmt::Debug;

/// How files begin that may be valid UTF-8, but are not read as text.
const BINARY_FORMATS: [&str; 6] = ["P1", "P2", "P3", "P4", "P5", "P6"];

/// Parses the bytes. A refusal that names a line must name one of the file or the first that it
/// lacks, and the answer for a text must not depend on how the file was saved.
pub fn parse_checked<T: Debug + PartialEq>(
    bytes: &[u8],
    parse: impl Fn(&[u8]) -> Result<T, Malformed>,
) -> Option<T> {
    let parsed = parse(bytes).inspect_err(|fault| check_fault(bytes, fault)).ok()?;
    if let Ok(text) = str::from_utf8(bytes)
        && !text.contains(['\r', '\u{feff}'])
        && !BINARY_FORMATS.iter().any(|magic| text.starts_with(magic))
    {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(parse(windows.as_bytes()).as_ref(), Ok(&parsed));
        assert_eq!(parse(&wide).as_ref(), Ok(&parsed));
    }
    Some(parsed)
}

fn check_fault(bytes: &[u8], fault: &Malformed) {
    let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
    assert!(fault.line <= lines + 1 && fault.column != Some(0), "{fault}");
    // Text from a file must not drive the terminal that shows the message.
    assert!(!fault.reason.is_empty() && !fault.reason.contains(char::is_control), "{fault:?}");
}
