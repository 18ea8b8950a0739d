//! `init`, `check` and `lesson` on the command line.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use lifelab::lesson::Progress;
use serde_json::{Value, json};

use crate::classroom::marking::SHORT_ROUTE;
use crate::common::{Desk, Ran};
use crate::lesson::{COUNT, Garden, PLANT, assert_has};

fn check(desk: &Desk, more: &[&str]) -> Ran {
    desk.run(&[&["check", "--lesson", "garden"], more].concat())
}

#[test]
fn init_writes_what_is_missing_and_never_overwrites() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    let starter = garden.read(COUNT);
    garden.write(PLANT, "mine").workspace.remove(COUNT).unwrap();
    desk.run(&["init"]).exits(0).says("Your workspace is");
    assert_eq!((garden.read(PLANT), garden.read(COUNT)), ("mine".to_owned(), starter));
    desk.run(&["init"]).exits(0).says("nothing was changed");
}

#[test]
fn check_explains_a_failure_and_follows_a_step_to_green_and_back() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    check(&desk, &["1"])
        .exits(1)
        .says("Set up: a click on (3, 1)")
        .says("  1 . . O*O O*.       1 . . .*O .*.");
    check(&desk, &[]).exits(1).says("Not begun").says("lifelab check --lesson garden 1");
    garden.solve();
    check(&desk, &[]).exits(0).says("Steps passed: 2 of 2.");
    garden.write(COUNT, "fn count_row(game, y) {\n  let = 3;\n}");
    check(&desk, &[])
        .exits(1)
        .says("passed before, but does not now")
        .says("garden/02_count_a_row.rhai:2:");
}

#[test]
fn check_shows_what_the_students_function_was_given() {
    let desk = Desk::new();
    let checks = r#"check("Row", || {
        let game = new_game(["O..", "OO."]);
        game.energy = 7;
        expect_equal(count_row(game, 1), 2, "The count");
    });"#;
    let garden = Garden::on(&desk);
    garden.author("02-count-a-row/checks.rhai", checks).write(COUNT, "fn count_row(game, y) { 0 }");
    check(&desk, &["2"]).exits(1).says("`count_row(game, y)` was given:").says("game.energy = 7");
    let report = check(&desk, &["2", "--format", "json"]).exits(1).json();
    let call = json!({
        "function": "count_row(game, y)",
        "given": { "y": 1, "game.energy": 7 },
        "board": ["O..", "OO."],
        "outcome": ["It gave `0`."],
    });
    assert_eq!(report["steps"][0]["checks"][0]["call"], call);
}

#[test]
fn wrong_usage_says_what_to_do() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    for step in ["7", "-1", "99999999999999999999", ""] {
        check(&desk, &[step]).exits(2).says("Choose one of these: 1, 2.");
    }
    desk.run(&["check", "--lesson", "nope"]).exits(2).says("garden");
    desk.run(&["check", "--mode", "nope"]).exits(2).says("no mode \"nope\"");
    garden.workspace.remove(COUNT).unwrap();
    check(&desk, &["2"]).exits(2).says(COUNT).says("lifelab init");
    check(&desk, &[]).exits(1).says("lifelab init");
}

#[test]
fn a_workspace_that_cannot_be_written_says_what_to_do() {
    let desk = Desk::new();
    Garden::on(&desk);
    std::fs::remove_dir_all(desk.path("work/garden")).unwrap();
    desk.write("work/garden", "a file where the folder belongs");
    desk.run(&["init"]).exits(2).says("--workspace");
    check(&desk, &["1"]).exits(2).says("--workspace");
}

#[test]
fn json_has_the_documented_shape_and_is_of_the_students_own_file() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    let starter = garden.add_extension().read(COUNT);
    garden.solve();
    let all = check(&desk, &["--format", "json"]).exits(0).json();
    assert_eq!(
        (&all["steps"][1]["step"], &all["extensions"][0]["name"]),
        (&json!(2), &json!("extra"))
    );
    let passed = |name| json!({ "name": name, "status": "passed", "message": "" });
    let checks = [passed("A click plants three cells in a row"), passed("A row ends at the edge")];
    let step = json!({ "step": 1, "status": "passed", "borrowed": false, "checks": checks });
    let expected = json!({ "version": 1, "lesson": "garden", "steps": [step], "extensions": [] });
    assert_eq!(check(&desk, &["1", "--format", "json"]).exits(0).json(), expected);

    let step = garden.write(COUNT, &starter).lesson().steps.remove(1);
    Progress::update(&garden.workspace, "garden", |it| it.of_mut(&step).borrow(true)).unwrap();
    let step = &check(&desk, &["2", "--format", "json"]).exits(1).json()["steps"][0];
    assert_eq!((&step["status"], &step["borrowed"]), (&json!("failed"), &json!(true)));
    assert_has(step["checks"][0]["message"].as_str().unwrap(), "Expected: 2\nGot: 0");
}

#[test]
fn junit_counts_failures_and_errors_and_keeps_text_as_text() {
    let desk = Desk::new();
    Garden::on(&desk)
        .add_extension()
        .write(COUNT, r#"fn count_row(game, y) { throw "<a> & \x01"; }"#);
    let xml = check(&desk, &["--format", "junit"]).exits(1).out;
    assert_has(&xml, r#"<testsuites name="garden" tests="6""#);
    assert_has(&xml, r#"failures="2" errors="2""#);
    assert_has(&xml, r#"<testcase name="Every column counts" classname="garden.02_count_a_row">"#);
    assert_has(&xml, "&lt;a&gt; &amp;");
    assert_eq!(xml.matches("<skipped").count(), 2);
    assert!(!xml.contains('\u{1}'));
}

#[test]
fn gradescope_gets_one_point_a_step_whether_or_not_it_loads() {
    let desk = Desk::new();
    Garden::on(&desk).solve().write(COUNT, "fn (");
    let results = check(&desk, &["--format", "gradescope"]).exits(1).json();
    let points = |test: &Value| json!([test["score"], test["max_score"], test["status"]]);
    let points: Vec<Value> = results["tests"].as_array().unwrap().iter().map(points).collect();
    assert_eq!(points, [json!([1, 1, "passed"]), json!([0, 1, "failed"])]);
    assert_eq!(results["score"], 1);
}

#[test]
fn every_format_gives_full_marks_for_a_whole_short_route() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    garden.solve().write(COUNT, "fn count_row(game, y) { 7 }").write("class.json", SHORT_ROUTE);
    let check = |format| desk.run(&["check", "--format", format]).exits(0);
    check("text").says("Steps passed: 1 of 1.").says("Not on your class's route.");
    let document = check("json").json();
    assert_eq!(document["mark"], json!({ "passed": 1, "out_of": 1, "per_cent": 100 }));
    assert_eq!(document["steps"][1]["off_route"], true);
    check("junit").says(r#"failures="0" errors="0""#);
    let results = check("gradescope").says("Steps passed: 1 of 1.").json();
    assert_eq!((&results["score"], results["tests"].as_array().unwrap().len()), (&json!(1), 1));
    desk.run(&["check", "2"]).exits(1);
}

#[test]
fn watch_checks_again_after_each_save() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    let mut command = desk.command(&["check", "--lesson", "garden", "--watch", "--format", "json"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut runs = BufReader::new(child.stdout.take().unwrap()).lines().map(|line| {
        let run: Value = serde_json::from_str(&line.unwrap()).unwrap();
        json!([run["steps"][0]["status"], run["steps"][1]["status"]])
    });
    let first = runs.next();
    garden.write(COUNT, &garden.source("02-count-a-row/other.rhai"));
    let saw_the_save = runs.any(|statuses| statuses == json!(["failed", "passed"]));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((first, saw_the_save), (Some(json!(["failed", "failed"])), true));
}

#[test]
fn check_mode_runs_the_checks_of_a_students_mode() {
    let desk = Desk::new();
    desk.write("work/modes/mine/mode.json", r#"{"version": 1}"#);
    desk.write("work/modes/mine/game.rhai", "fn price() { 2 }");
    desk.run(&["check", "--mode", "mine"]).exits(2).says("no checks yet");
    desk.write(
        "work/modes/mine/checks/shop.rhai",
        r#"check("price", || expect_equal(price(), 3, "it"));"#,
    );
    desk.run(&["check", "--mode", "mine"]).exits(1).says("Got: 2");
    desk.run(&["check", "--mode", "mine", "shoe"]).exits(2).says("shop");
    desk.write("work/modes/mine/game.rhai", "fn price() { 3 }");
    let run = desk.run(&["check", "--mode", "mine", "--format", "json"]).exits(0).json();
    assert_eq!((&run["mode"], &run["files"][0]["name"]), (&json!("mine"), &json!("shop")));
}

#[test]
fn a_new_lesson_verifies_and_can_be_taken_wherever_its_folder_is() {
    let desk = Desk::new();
    for (folder, name) in [("forest-fire", "forest-fire"), ("work/lessons/pond", "pond")] {
        desk.run(&["lesson", "new", folder]).exits(0);
        desk.run(&["lesson", "verify", folder]).exits(0).says("is sound");
        desk.run(&["check", "--lesson", name]).exits(1).says("Steps passed: 0 of 2.");
        desk.run(&["lesson", "new", folder]).exits(2).says("already");
    }
    assert_has(&desk.read("forest-fire/lesson.json"), "\"Forest fire\"");
    desk.write("full/notes.txt", "mine");
    desk.run(&["lesson", "new", "full"]).exits(2).says("not empty");
    desk.run(&["lesson", "verify", "full"]).exits(2).says("lesson.json");
    desk.write("forest-fire/01-plant-a-row/task.md", "");
    desk.run(&["lesson", "verify", "forest-fire"]).exits(1).says("task is empty");
    desk.run(&["lesson", "verify", "forest-fire", "--step", "2"]).exits(0).says("1 step verified");
}

#[test]
fn the_handout_has_tasks_questions_and_boards_but_no_solution() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    garden.author("02-count-a-row/task.md", "Count <script>x</script>");
    desk.run(&["lesson", "handout", "--lesson", "garden", "--output", "out/garden.html"]).exits(0);
    let page = desk.read("out/garden.html");
    for part in ["Step 1: Plant a row", "<svg", "Why does a click at the edge", "&lt;script&gt;"] {
        assert_has(&page, part);
    }
    assert!(
        !page.contains("The cell to the left has")
            && !page.contains("A row at the edge is shorter")
    );
    garden.write("class.json", r#"{"version": 1, "lesson": "garden", "route": [1]}"#);
    let page = desk.run(&["lesson", "handout", "--lesson", "garden", "--hints"]).exits(0).out;
    assert!(page.contains("The cell to the left has") && !page.contains("Step 2"));
}

#[test]
fn texts_follow_the_language_but_a_checks_name_stays() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    let name = "Only the row that is asked for counts";
    let texts = json!({ "Count a row": "Zählen", name: "Nur diese", "The plants in row {y}": "In Zeile {y}" });
    garden
        .author("texts.de.json", &texts.to_string())
        .author("02-count-a-row/task.de.md", "Die Aufgabe");
    garden.author("02-count-a-row/starter.de.rhai", "// Anfang\nfn count_row(game, y) { 0 }");
    garden.workspace.remove(COUNT).unwrap();
    let in_german = |more: &[&str]| desk.run(&[&["--language", "de"], more].concat());
    in_german(&["init"]).exits(0);
    in_german(&["check", "2", "--lesson", "garden"])
        .says("Zählen")
        .says("Nur diese")
        .says("In Zeile 1");
    in_german(&["check", "2", "--lesson", "garden", "--format", "json"]).says(name);
    in_german(&["lesson", "handout", "--lesson", "garden"]).says("Die Aufgabe");
    assert_has(&desk.read(&format!("work/{COUNT}")), "Anfang");
    assert!(
        !check(&desk, &[]).out.contains("Checks passed"),
        "a starter in any language is not begun"
    );
}
