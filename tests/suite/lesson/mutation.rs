//! `verify` names the small wrong changes that no check catches.

use lifelab::lesson::Verification;

use super::{Garden, assert_has};
use crate::common::repository;

const REFERENCE: &str = "
fn count_row(game, y) {
    let plants = 0;
    for x in 0..game.width {
        if game.is_alive(x, y) { plants += 1; }
    }
    plants
}";

const ONE_WEAK_CHECK: &str = r#"check("A row", || {
    expect_equal(count_row(new_game(["...", ".O.", "..."]), 1), 1, "The plants");
});"#;

fn verified(garden: &Garden) -> Verification {
    let lesson = garden.lesson();
    Verification::of(&lesson, lesson.find("2").ok(), 0)
}

fn weakly_checked() -> Garden {
    let garden = Garden::new();
    for file in ["wrong/stops_early.rhai", "equivalent.json"] {
        garden.workspace.remove(&format!("lessons/garden/02-count-a-row/{file}")).unwrap();
    }
    garden.author("mode/steps/02_count_a_row.rhai", REFERENCE);
    garden.author("02-count-a-row/checks.rhai", ONE_WEAK_CHECK);
    garden
}

#[test]
fn a_new_lesson_has_no_survivor() {
    let verification = Verification::of(&Garden::new().lesson(), None, 0);
    assert_eq!(verification.lines(), [""; 0]);
    assert!(verification.mutation.caught > 20);
}

#[test]
fn each_kind_of_survivor_is_named_with_its_line_as_advice() {
    let verification = verified(&weakly_checked());
    assert_eq!(verification.faults, []);
    assert_has(&verification.verdict(), "is sound");
    let advice = verification.lines().join("\n");
    for survivor in [
        "02_count_a_row.rhai:5:41: No check fails when this line becomes: if game.is_alive(x, y) { plants = 1; }",
        "for x in 1..game.width {",
        "if game.is_alive(y, x) {",
        "if game.is_alive(x, 1) {",
        "for x in 0..3 {",
        "fn count_row(game, y) { game.set_cell(0, 0, \"alive\");",
    ] {
        assert_has(&advice, survivor);
    }
    assert!(!advice.contains("plants -= 1"), "{advice}");
}

#[test]
fn a_dropped_statement_that_no_check_misses_is_named() {
    let garden = weakly_checked();
    let reference = REFERENCE.replace("let plants", "if y < 0 { return 0; }\n    let plants");
    let advice = verified(garden.author("mode/steps/02_count_a_row.rhai", &reference)).lines();
    assert_has(&advice.join("\n"), "/* if y < 0 { return 0; } */");
}

#[test]
fn a_listed_change_counts_as_right_and_a_stale_or_broken_list_is_named() {
    let (garden, list) = (weakly_checked(), "02-count-a-row/equivalent.json");
    let before = verified(&garden).mutation;
    let sample = std::fs::read_to_string(repository("tests/samples/equivalent-v1.json")).unwrap();
    let after = verified(garden.author(list, &sample)).mutation;
    assert_eq!((after.equivalent, after.survived), (1, before.survived - 1));
    assert!(!format!("{:?}", after.findings).contains("0..=game.width"));

    let advice = |text: &str| verified(garden.author(list, text)).lines().join("\n");
    assert_has(&advice(&sample.replace("0..=", "7..=")), "This is listed, but");
    assert_has(&advice(&sample.replace("Cells off the board are dead.", " ")), "0..=game.width");
    assert_has(&advice("{"), "Could not read lessons/garden/02-count-a-row/equivalent.json");
}

#[test]
fn a_reference_that_fails_is_not_mutated() {
    let garden = weakly_checked();
    garden.author("mode/steps/02_count_a_row.rhai", "fn count_row(game, y) { 2 + 2 }");
    let verification = verified(&garden);
    assert!(!verification.faults.is_empty());
    assert_eq!(verification.mutation, Default::default());
}
