//! The command lines of `data/files/cases.tsv`, whose results an independent search gave.
//!
//! Those on `public/` files, which are other people's, run if `PUBLIC_FILES` names their folder.

use crate::{command, finish};
use std::env;
use std::path::Path;

/// Splits at spaces outside single quotes.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split('\'').enumerate().flat_map(|(index, part)| match index % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    })
}

#[test]
fn every_case_has_its_result() {
    let public = env::var_os("PUBLIC_FILES");
    for case in include_str!("../data/files/cases.tsv").lines().skip(1) {
        let [line, code, out, err] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        if line.contains("public/") && public.is_none() {
            continue;
        }
        let arguments = words(line).map(|word| match word.strip_prefix("public/") {
            Some(name) => Path::new(public.as_ref().unwrap()).join(name),
            None => word.into(),
        });
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/files");
        let run = finish(command("").args(arguments).current_dir(folder), "");
        let has =
            |text: &str, part| if part == "-" { text.is_empty() } else { text.contains(part) };
        assert_eq!(run.code.to_string(), code, "{line}: {}", run.err);
        assert!(has(&run.out, out) && has(&run.err, err), "{line}: {}{}", run.out, run.err);
    }
}
