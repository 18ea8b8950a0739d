//! `verify` notices each way in which a lesson can be unsound.

use super::{Garden, assert_has};

const STEP: &str = "02-count-a-row";
const REFERENCE: &str = "../mode/steps/02_count_a_row.rhai";

enum Change {
    Write(&'static str),
    Replace(&'static str, &'static str),
    CopyOf(&'static str),
}

use Change::{CopyOf, Replace, Write};

fn findings_after(file: &str, change: &Change) -> String {
    let garden = Garden::new();
    let path =
        |file: &str| file.strip_prefix("../").map_or(format!("{STEP}/{file}"), str::to_owned);
    match change {
        Write(text) => drop(garden.author(&path(file), text)),
        CopyOf(other) => drop(garden.author(&path(file), &garden.source(&path(other)))),
        Replace(old, new) => {
            let text = garden.source(&path(file));
            assert_has(&text, old);
            garden.author(&path(file), &text.replace(old, new));
        }
    }
    garden.lesson().verify(0).iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_noticed(cases: &[(&str, Change, &str)]) {
    for (file, change, part) in cases {
        assert_has(&findings_after(file, change), part);
    }
}

#[test]
fn a_new_lesson_is_sound_on_any_seed() {
    let garden = Garden::new();
    let lesson = garden.add_extension().lesson();
    for seed in [0, 1, u64::MAX] {
        assert_eq!(lesson.verify(seed), []);
    }
}

#[test]
fn unsound_solutions_are_noticed() {
    assert_noticed(&[
        ("starter.rhai", CopyOf("other.rhai"), "starter.rhai: The starter passes"),
        ("starter.rhai", Write("fn count_row(game, y) { nothing }"), "starter must run"),
        ("starter.xx.rhai", Write("fn count_row("), "starter.xx.rhai: The starter must run"),
        (REFERENCE, Replace("0..", "1.."), "02_count_a_row.rhai: This solution must pass"),
        ("other.rhai", CopyOf("catch.rhai"), "other.rhai: This solution must pass"),
        ("other.rhai", CopyOf(REFERENCE), "written differently"),
    ]);
}

#[test]
fn unsound_checks_and_wrong_solutions_are_noticed() {
    let (wrong, first) = ("wrong/stops_early.rhai", "Only the row that is asked for counts");
    assert_noticed(&[
        (wrong, CopyOf("other.rhai"), "No check catches this wrong solution"),
        (wrong, Replace("Every column counts", first), "does not catch"),
        (wrong, Replace("Every column counts", "Nothing"), "no check called \"Nothing\""),
        (wrong, Replace("}", ""), "cannot be checked"),
        ("checks.rhai", Write("// To do."), "no checks"),
        ("checks.rhai", Replace("Every column counts", first), "Two checks"),
    ]);
}

#[test]
fn missing_and_broken_texts_are_noticed() {
    assert_noticed(&[
        ("task.md", Write(" \n"), "task is empty"),
        ("task.md", Replace("print(x);", "print(x;"), "task.md:7:10: This sample does not parse"),
        ("task.xx.md", Write("```rhai\nlet = 1;\n```"), "task.xx.md:2"),
        ("task.md", Write("```board\n..\n.\n```"), "equally long"),
        ("hints.md", Write("A hint without a heading."), "Each hint needs a text"),
        ("hints.md", Write("## a\nb\n## c\n## d\ne"), "Each hint needs a text"),
        ("step.json", Write(r#"{"version": 1, "minutes": 0}"#), "\"minutes\" is empty"),
        ("step.json", Write(r#"{"version": 1, "needs": ["03-gone"]}"#), "garden/03-gone, which"),
        (
            "step.json",
            Write(r#"{"version": 1, "needs": ["cell-defense/02-power"]}"#),
            "cell-defense/02-power, which",
        ),
        (
            "../lesson.json",
            Replace("\"title\"", r#""routes": {"short": [9]}, "title""#),
            "route \"short\"",
        ),
    ]);
}

#[test]
fn a_game_that_does_not_play_at_some_stage_is_noticed() {
    let needs_step_two =
        "if count_row(copy, 0) == 0 && copy.population == 3 { throw \"half done\"; }";
    let wiring = format!(
        "fn on_drag(game, x, y) {{ let copy = game.copy(); copy.clear(); plant_row(copy, 1, 0); {needs_step_two} }}"
    );
    let garden = Garden::new();
    let findings = garden.author("mode/more.rhai", &wiring).lesson().verify(0);
    assert_eq!(findings.len(), 1, "{findings:?}");
    assert_has(&findings[0].message, "solutions up to 01-plant-a-row and starters after it");
    assert_noticed(&[(
        "../mode/game.rhai",
        Replace("game.evolve()", "game.grow()"),
        "with all starters",
    )]);
}

#[test]
fn an_unsound_catch_is_noticed() {
    assert_noticed(&[
        ("catch.rhai", CopyOf("other.rhai"), "does not expose"),
        ("catch.rhai", CopyOf("starter.rhai"), "already"),
        ("probe.rhai", Replace("fn catch_place", "fn place"), "catch_place"),
        ("probe.rhai", Replace("label:", "lable:"), "catch_tools"),
        ("../01-plant-a-row/catch.rhai", Write(""), "no \"catch\""),
    ]);
}
