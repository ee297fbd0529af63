//! `leapgrid puzzle`.

use crate::{fails, json, point, run, text};

#[test]
fn a_puzzle_has_one_solution_and_no_clue_to_spare() {
    for (rules, board) in [
        ("--piece wazir", "--size 6x5"),
        ("--piece king", "--size 4x4 --blocker 1,1"),
        ("--piece knight --closed", "--size 6x6"),
    ] {
        let make = format!("puzzle {rules} {board} --seed 3");
        let (rows, answer) = (text(&make, ""), json(&make, ""));
        let solve = |rows: &str| json(&format!("tour {rules} --clues - --unique"), rows);
        let solved = solve(&rows);
        assert_eq!((&solved["unique"], &solved["path"]), (&true.into(), &answer["solution"]));

        let words: Vec<Vec<&str>> =
            rows.lines().map(|row| row.split_whitespace().collect()).collect();
        let clues = answer["clues"].as_array().unwrap();
        assert_eq!(
            clues.len(),
            words.concat().iter().filter(|word| !".#".contains(**word)).count()
        );
        for clue in clues {
            let ((x, y), mut words) = (point(&clue["at"]), words.clone());
            let word = std::mem::replace(&mut words[y as usize][x as usize], ".");
            assert_eq!(word, clue["visit"].to_string());
            let fewer: Vec<String> = words.iter().map(|row| row.join(" ")).collect();
            assert_eq!(solve(&fewer.join("\n"))["unique"], false, "{rows} without {clue}");
        }
    }
}

#[test]
fn the_seed_repeats_a_puzzle_and_the_picture_shows_its_clues() {
    let make = "puzzle --piece wazir --size 7x7";
    let first = run(make, "");
    let seed = first.err.split(' ').find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(text(&format!("{make} --seed {seed}"), ""), first.out);
    assert_ne!(text(&format!("{make} --seed 1"), ""), text(&format!("{make} --seed 2"), ""));

    let picture = text(&format!("{make} --seed {seed} --svg -"), "");
    for number in first.out.split_whitespace().filter(|word| *word != ".") {
        assert!(picture.contains(&format!(">{number}</text>")), "{picture}");
    }
}

#[test]
fn there_is_no_puzzle_without_a_tour_or_without_effort() {
    fails("puzzle --piece knight --size 4x4", "", "no_tour", "no tour");
    fails("puzzle --effort 10", "", "gave_up", "effort");
    fails("puzzle --size 100x100", "", "error", "at most 4096 squares");
}
