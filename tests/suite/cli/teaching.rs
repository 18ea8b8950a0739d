//! `hint`, what `check` says to do next, and `lesson add-step`.

use lifelab::lesson::Progress;

use crate::common::Desk;
use crate::lesson::{COUNT, Garden, PLANT};

fn hints_opened(garden: &Garden) -> usize {
    Progress::load(&garden.workspace, "garden").unwrap().of(&garden.lesson().steps[0]).hints
}

#[test]
fn hint_gives_the_task_and_each_time_one_more_hint() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    let hint = |more: &[&str]| desk.run(&[&["hint", "1", "--lesson", "garden"], more].concat());
    let task = hint(&["--task"]).exits(0).says("Make `plant_row` plant").says("\n    .OOO.\n");
    assert!(!task.out.contains("Hint 1") && !task.out.contains("**") && !task.out.contains("```"));
    assert_eq!(hints_opened(&garden), 0);

    let first = hint(&[]).exits(0).says("Make `plant_row` plant").says("Hint 1 of 3: A nudge");
    assert!(
        !first
            .says("For the next hint, run: lifelab hint 1 --lesson garden")
            .out
            .contains("Hint 2")
    );
    hint(&[]).says("Hint 1 of 3").says("Hint 2 of 3: A plan");
    for _ in 0..2 {
        assert!(!hint(&[]).exits(0).says("Hint 3 of 3").out.contains("next hint"));
    }
    assert_eq!(hints_opened(&garden), 3);
    desk.run(&["hint", "9", "--lesson", "garden"]).exits(2).says("Choose one of these: 1, 2.");
}

#[test]
fn hint_points_to_the_groundwork_until_that_is_passed() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    let step = garden.source("02-count-a-row/step.json");
    let needs = step.replace("\"minutes\"", "\"needs\": [\"01-plant-a-row\"], \"minutes\"");
    garden.author("02-count-a-row/step.json", &needs);
    let hint = || desk.run(&["hint", "2", "--lesson", "garden"]).exits(0);
    hint().says("builds on \"Plant a row\"").says("lifelab hint 1 --lesson garden --task");
    garden.solve();
    desk.run(&["check", "1", "--lesson", "garden"]).exits(0);
    assert!(!hint().out.contains("builds on"));
}

#[test]
fn hint_works_in_a_new_workspace_and_in_german() {
    let desk = Desk::new();
    desk.run(&["hint", "0", "--language", "de"]).exits(0).says("Schritt 0").says("Tipp 1 von 3");
    assert!(desk.read("work/cell-defense/00_warm_up.rhai").contains("count_neighbours"));
}

#[test]
fn a_pass_names_the_next_step_and_a_failure_the_hint() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    let check = |step| desk.run(&["check", step, "--lesson", "garden"]);
    check("2").exits(1).says("run: lifelab hint 2 --lesson garden\n");
    garden.write(COUNT, &garden.source("02-count-a-row/other.rhai"));
    check("2").exits(0).says("Next is Step 1: Plant a row.").says("hint 1 --lesson garden --task");
    garden.write(PLANT, &garden.source("01-plant-a-row/other.rhai"));
    check("1").exits(0).says("No step is left to do.");
}

#[test]
fn add_step_makes_four_files_that_are_sound() {
    let desk = Desk::new();
    desk.run(&["lesson", "new", "own/forest"]).exits(0);
    desk.run(&["lesson", "add-step", "own/forest", "Spread the fire!"]).exits(0).says("step 3");
    desk.run(&["lesson", "add-step", "forest", "Regen", "löscht", "--language", "de"]).exits(0);
    assert_eq!(desk.path("own/forest/03-spread-the-fire").read_dir().unwrap().count(), 3);
    assert!(desk.read("own/forest/mode/steps/04_regen_löscht.rhai").contains("fn double_4"));
    desk.run(&["lesson", "verify", "forest"]).exits(0).says("4 steps").says(" 0 not caught");
    desk.run(&["check", "3", "--lesson", "forest"]).exits(1).says("Step 3: Spread the fire!");
    desk.run(&["hint", "3", "--lesson", "forest"]).exits(0).says("This step has no hints.");
}

#[test]
fn add_step_refuses_what_it_cannot_do_and_changes_nothing() {
    let desk = Desk::new();
    desk.run(&["lesson", "new", "forest"]).exits(0);
    let add = |lesson, title: &str| desk.run(&["lesson", "add-step", lesson, title]).exits(2);
    for title in ["", "../..", &"long ".repeat(20)] {
        add("forest", title).says("Give the step a title");
    }
    add("cell-defense", "More").says("is not a lesson");
    desk.write("forest/mode/steps/03_rain.rhai", "// mine");
    add("forest", "Rain").says("03_rain.rhai is there already");
    assert_eq!(desk.read("forest/mode/steps/03_rain.rhai"), "// mine");
    desk.write(
        "forest/lesson.json",
        r#"{"version": 1, "title": "F", "description": "F", "mode": "defense"}"#,
    );
    add("forest", "Snow").says("shipped mode defense");
    assert!(!desk.path("forest/03-rain").exists() && !desk.path("forest/03-snow").exists());
}

#[test]
fn untouched_starters_follow_the_language() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    let begun = garden.read(COUNT) + "// mine";
    garden.write(COUNT, &begun).author("01-plant-a-row/starter.de.rhai", "// Pflanze!");
    garden.author("02-count-a-row/starter.de.rhai", "// Zähle!");
    desk.run(&["init", "--language", "de"]).exits(0);
    assert_eq!([garden.read(PLANT), garden.read(COUNT)], ["// Pflanze!", &begun]);
}
