//! What a step's checks run on, and what student code cannot do to them.

use lifelab::lesson::{CheckJob, Lesson, Status, Work};
use lifelab::workspace::Workspace;

use super::{COUNT, Garden, HELPERS, PLANT, assert_has, said};

#[test]
fn a_starter_fails_and_a_solution_passes() {
    let garden = Garden::new();
    assert_eq!(garden.check("2").status(), Status::Failed);
    assert_eq!(garden.solve().check("2").status(), Status::Passed);
}

#[test]
fn a_broken_step_never_fails_another() {
    let garden = Garden::new();
    garden.write(PLANT, "fn plant_row(game, x, y) {");
    garden.write(COUNT, "fn count_row(game, y) { plant_row(game.copy(), 0, 0); across(game, y) }");
    garden.write(HELPERS, r#"fn across(game, y) { game.count("alive", 0, y, game.width, 1) }"#);
    assert_eq!(said(&garden.check("2")), "");
    let broken = garden.check("1");
    assert_eq!(broken.status(), Status::Error);
    assert_eq!(broken.load_problem().unwrap().file, PLANT);
}

#[test]
fn student_code_cannot_replace_a_check_an_assertion_or_a_built_in() {
    let tricks = "
        fn check(name, test) { }
        fn expect_equal(actual, expected, what) { }
        fn expect(condition, message) { }
        fn new_game(rows) { 0 }
        fn contains(all, one) { true }
        fn len(list) { 0 }
        fn to_string(value) { \"\" }
        fn count(game, state, x, y, width, height) { 0 }";
    let built_ins = r#"check("built-ins", || {
        let game = new_game(["O"]);
        let found = [5 in [1], 5 in 0..3, 5 in 0..=3, "x" in "abc", 'x' in "abc", "k" in #{ a: 1 }];
        if found != [false, false, false, false, false, false] || [1].len() != 1 || `${7}` != "7" { throw found; }
        if game.count("alive", 0, 0, 1, 1) != 1 { throw "count"; }
    });"#;
    for file in [COUNT, HELPERS] {
        let garden = Garden::new();
        let checks = garden.source("02-count-a-row/checks.rhai");
        garden.author("02-count-a-row/checks.rhai", &(checks + built_ins));
        garden.write(file, &(garden.read(file) + tricks));
        let report = garden.check("2");
        let statuses: Vec<Status> = report.checks.iter().map(|check| check.status()).collect();
        assert_eq!(
            statuses,
            [Status::Failed, Status::Failed, Status::Passed],
            "{file}: {}",
            said(&report)
        );
    }
}

#[test]
fn a_students_constant_cannot_take_the_place_of_the_games() {
    let garden = Garden::new();
    garden.author("mode/prices.rhai", "const PRICE = 3;");
    garden.author(
        "02-count-a-row/checks.rhai",
        r#"check("price", || expect_equal(PRICE, 3, "it"));"#,
    );
    garden.write(HELPERS, "const OTHER = 1; fn f() { const PRICE = 99; }");
    assert_eq!(said(&garden.check("2")), "");
    garden.write(HELPERS, "\nconst PRICE = 99;");
    assert_eq!(said(&garden.check("2")), "");
}

#[test]
fn student_code_has_no_assertions() {
    let garden = Garden::new();
    garden.write(COUNT, r#"fn count_row(game, y) { given("a lie"); 2 }"#);
    let report = garden.check("2");
    assert_eq!(report.failures().next().unwrap().1.problem.as_ref().unwrap().file, COUNT);
}

#[test]
fn an_error_names_the_students_line_and_what_was_set_up() {
    let garden = Garden::new();
    garden.write(COUNT, "fn count_row(game, y) {\n    print(y);\n    throw \"oops\";\n}");
    let report = garden.check("2");
    let (check, failure) = report.failures().next().unwrap();
    assert_eq!(failure.problem.as_ref().map(|it| (it.file.as_str(), it.line)), Some((COUNT, 3)));
    assert_eq!((failure.given.len(), failure.pictures.len()), (1, 1));
    assert_eq!((check.printed[0].line, check.printed[0].text.as_str()), (2, "1"));
}

#[test]
fn an_endless_loop_is_an_error_even_inside_try() {
    let garden = Garden::new();
    garden.write(COUNT, "fn count_row(game, y) { try { loop { } } catch { } 2 }");
    let report = garden.check("2");
    assert!(report.ran_away());
    assert_eq!(report.checks.iter().map(|it| it.status()).collect::<Vec<_>>(), [Status::Error; 2]);
    assert_has(&report.checks[1].failure.as_ref().unwrap().message, "did not run");
}

#[test]
fn each_check_has_a_watchdog_of_its_own() {
    let garden = Garden::new();
    let check =
        r#"|| { expect(operations_left() > ALL - 1000, "a fresh budget"); for n in 0..2000 { } }"#;
    let checks =
        format!("const ALL = operations_left(); check(\"a\", {check}); check(\"b\", {check});");
    assert_eq!(said(&garden.author("02-count-a-row/checks.rhai", &checks).check("2")), "");
}

#[test]
fn a_deleted_file_says_how_to_get_it_back() {
    let garden = Garden::new();
    garden.workspace.remove(COUNT).unwrap();
    assert_has(&said(&garden.check("2")), "lifelab init");
    garden.solve().workspace.remove(HELPERS).unwrap();
    assert_eq!(garden.check("2").status(), Status::Passed);
}

#[test]
fn a_modes_checks_run_on_the_students_copy_with_the_matching_rule() {
    let workspace = Workspace::in_memory();
    let write =
        |path: &str, text: &str| workspace.write(&format!("modes/mine/{path}"), text).unwrap();
    let expects = |state| {
        format!(r#"check("rule", || expect_equal(next_state("dead", #{{}}), "{state}", "it"));"#)
    };
    write("mode.json", r#"{"version": 1, "rule": "rule.rhai"}"#);
    write("rule.rhai", r#"fn next_cell(cell, around) { "dead" }"#);
    write("rules/full.rhai", r#"fn next_cell(cell, around) { "alive" }"#);
    write("checks/full.rhai", &expects("alive"));
    write("checks/main.rhai", &expects("dead"));
    let statuses = || {
        let jobs = CheckJob::of_mode(&workspace, "mine").unwrap();
        jobs.iter().map(|job| (job.title.clone(), job.run().status())).collect::<Vec<_>>()
    };
    assert_eq!(statuses(), [("full".into(), Status::Passed), ("main".into(), Status::Passed)]);
    write("rules/full.rhai", r#"fn next_cell(cell, around) { cell }"#);
    assert_eq!(statuses(), [("full".into(), Status::Failed), ("main".into(), Status::Passed)]);
}

#[test]
fn a_helper_cannot_bend_the_references_that_a_check_compares_with() {
    let garden = Garden::new();
    garden.author("mode/steps/01_plant_a_row.rhai", "fn plant_row(game, x, y) { abs(x) }");
    let check = r#"check("same", || expect_equal(count_row(0, -2), plant_row(0, -2, 0), "it"));"#;
    garden.author("02-count-a-row/checks.rhai", check);
    garden.write(COUNT, "fn count_row(game, y) { abs(y) }");
    assert_eq!(garden.check("2").status(), Status::Passed);
    garden.write(HELPERS, "fn abs(n) { 0 } fn plant_row(game, x, y) { 0 }");
    assert_eq!(garden.check("2").status(), Status::Failed);
}

#[test]
fn a_result_of_the_wrong_kind_is_an_error_in_the_students_file_if_the_step_declares_it() {
    let garden = Garden::new();
    garden.write(COUNT, "// Mine\nfn count_row(game, y) { \"2\" }");
    let wanted =
        "02_count_a_row.rhai:2:25: `count_row` should give a whole number, but it gave the text";
    assert_has(&said(&garden.check("2")), wanted);

    let manifest = garden.source("02-count-a-row/step.json");
    let undeclared: Vec<_> = manifest.lines().filter(|line| !line.contains("\"gives\"")).collect();
    garden.author("02-count-a-row/step.json", &undeclared.concat());
    assert!(!said(&garden.check("2")).contains("should give"));
    assert_eq!(garden.solve().check("2").status(), Status::Passed);

    for (right, wrong) in [("whole number", "whole numbr"), ("\"count_row\":", "\"count_rows\":")] {
        garden.author("02-count-a-row/step.json", &manifest.replace(right, wrong));
        let error = Lesson::load(&garden.workspace, "garden").unwrap_err();
        assert_has(&error.to_string(), wrong.trim_end_matches(':'));
    }
}

#[test]
fn the_hacking_lesson_reports_a_missing_or_misspelt_state_in_the_students_file() {
    let lesson = Lesson::load(&Workspace::in_memory(), "hacking-rules").unwrap();
    let step = &lesson.steps[0];
    for (body, gave) in [("", "nothing"), ("\"Empty\"", "the text \"Empty\"")] {
        let mut work = Work::default();
        work.set(&step.file, &format!("fn next_data(around) {{ {body} }}"));
        let report = lesson.job(step, &work).run();
        let problem = report.failures().next().unwrap().1.problem.clone().unwrap();
        assert_eq!(problem.file, step.file);
        assert_has(&problem.message, &format!("the name of a state, but it gave {gave}"));
    }
}
