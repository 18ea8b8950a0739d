//! A failure shows the call into the student's step, and the game can make that call again.

use std::sync::Arc;

use lifelab::game::{Drawing, Input, Memory, Screen};
use lifelab::lesson::print::failure_as_text;
use lifelab::lesson::{self, CheckJob, CheckResult, Lesson, MAIN_LESSON, Step, Work, in_parallel};
use lifelab::mode::{Session, SessionStack};
use lifelab::workspace::Workspace;

use super::{COUNT, Garden, assert_has};

fn shipped(name: &str) -> Lesson {
    Lesson::load(&Workspace::in_memory(), name).unwrap()
}

fn job(lesson: &Lesson, step: &Step, code: &str) -> CheckJob {
    let mut work = Work::default();
    work.set(&step.file, code);
    lesson.job(step, &work)
}

/// The first failure of a step of a shipped lesson whose check has `name` in its name.
fn failed(lesson: &Lesson, key: &str, code: &str, name: &str) -> (CheckJob, CheckResult) {
    let job = job(lesson, lesson.find(key).unwrap(), code);
    let report = job.run();
    let found = report.failures().find(|(check, _)| check.name.contains(name));
    (job, found.unwrap_or_else(|| panic!("no check with {name:?} fails")).0.clone())
}

fn text(lesson: &Lesson, check: &CheckResult) -> String {
    failure_as_text(check.failure.as_ref().unwrap(), &lesson.mode.manifest, false)
}

/// The lesson's finished game, with a check opened over it.
fn opened(lesson: &Lesson, job: &CheckJob, check: &CheckResult) -> SessionStack {
    let own = Session::start(lesson.mode.clone(), 1, Memory::new()).unwrap();
    let mut stack = SessionStack::new(own, false);
    stack.show_check(job.case(check).unwrap_or_else(|| panic!("{} cannot be opened", check.name)));
    stack
}

fn outcome(stack: &SessionStack) -> String {
    stack.shown_call().unwrap().outcome.as_ref().unwrap().join(" ")
}

/// The code with each of the step's functions printing what it gets, and then doing `then`.
fn spying(step: &Step, code: &str, then: &str) -> String {
    let spy = r#"
        private fn spy(value) {
            switch type_of(value) {
                "game" => `${value.rows()} ${value.energy} ${value.phase} ${value.turn}`,
                "around" => `${value.total} ${value.north} ${value.east} ${value.south}`,
                _ => `${value}`,
            }
        }"#;
    step.offers.iter().fold(format!("{code}\n{spy}"), |code, offer| {
        let name = offer.split('(').next().unwrap();
        let (before, rest) = code.split_once(&format!("fn {name}(")).unwrap();
        let (parameters, rest) = rest.split_once(')').unwrap();
        let names = parameters.split(',').filter(|name| !name.trim().is_empty());
        let spied: String = names.map(|name| format!(" + spy({name})")).collect();
        let body = rest.split_once('{').unwrap().1;
        format!("{before}fn {name}({parameters}) {{ print(\"{name}: \"{spied}); {then} {body}")
    })
}

/// Opens each check that `code` fails, and gives how many passed.
fn assert_failures_can_be_played(lesson: &Lesson, step: &Step, code: &str) -> usize {
    let job = job(lesson, step, code);
    let report = job.run();
    assert_eq!(report.load_problem(), None, "{}", step.id);
    for (check, failure) in report.failures() {
        let place = format!("{} {} \"{}\"", lesson.name, step.id, check.name);
        let call = failure.call.as_ref().unwrap_or_else(|| panic!("{place} has no call"));
        let stack = opened(lesson, &job, check);
        // The call comes before all that the game does with the board.
        let first = &stack.current.session.printed()[0];
        assert_eq!(first.file, step.file, "{place}");
        assert!(first.text.starts_with(&format!("{}: ", call.invocation.function)), "{place}");
        // A rule's answer may be cached from an earlier check, and then prints nothing.
        let is_as_in_check = check.printed.iter().any(|line| line.text == first.text);
        assert!(is_as_in_check || call.invocation.cell.is_some(), "{place} got {}", first.text);
        match &failure.problem {
            Some(problem) if problem.file == step.file => {
                assert_eq!(stack.current.session.problem(), Some(problem), "{place}");
            }
            Some(_) => {}
            None => assert_eq!(outcome(&stack), call.outcome.join(" "), "{place}"),
        }
    }
    report.passed()
}

#[test]
fn opening_any_check_of_a_shipped_lesson_runs_the_students_function() {
    for name in lesson::shipped_names() {
        let lesson = shipped(&name);
        let steps: Vec<&Step> = lesson.steps.iter().filter(|it| !it.offers.is_empty()).collect();
        in_parallel(&steps, |step| {
            let throwing = spying(step, &step.reference.text, r#"throw "Stop";"#);
            assert_eq!(assert_failures_can_be_played(&lesson, step, &throwing), 0, "{}", step.id);
            assert_failures_can_be_played(&lesson, step, &spying(step, &step.starter, ""));
        });
    }
}

#[test]
fn a_refused_pattern_shows_the_energy_and_the_cost() {
    let lesson = shipped(MAIN_LESSON);
    let code = lesson.find("4").unwrap().reference.text.replace("> game.energy", "> 9999");
    let (_, check) = failed(&lesson, "4", &code, "Too little energy");
    let said = text(&lesson, &check);
    for part in [
        "Your `placing_problem(game, rows, x, y)` was given:",
        "rows = [[1, 1, 1], [0, 0, 1]]",
        "x = 1   y = 1",
        "game.energy = 39",
        "CELL_COST = 10",
        "It gave `\"\"`.",
    ] {
        assert_has(&said, part);
    }
    assert!(!said.contains("palette"), "{said}");
}

#[test]
fn shots_that_missed_are_shown_as_misses() {
    let lesson = shipped(MAIN_LESSON);
    let code = "fn earn_energy(game, shots) { game.energy += shots.len(); shots.len() }";
    let said = text(&lesson, &failed(&lesson, "11", code, "No hit").1);
    assert_eq!(said.matches("hit: false").count(), 2, "{said}");
    assert_has(&said, "It gave `2`.\nIt changed `game.energy` from `20` to `22`.");
}

#[test]
fn of_many_questions_the_one_with_a_wrong_answer_is_shown() {
    let lesson = shipped(MAIN_LESSON);
    let code = lesson.find("10").unwrap().reference.text.replace("<= tower", "< tower");
    let said = text(&lesson, &failed(&lesson, "10", &code, "The range ends").1);
    assert_has(&said, "enemy = #{x: 6, y: 7");
    assert_has(&said, "It gave `false`.");
}

#[test]
fn the_tower_of_a_check_has_its_range_and_fires() {
    let lesson = shipped(MAIN_LESSON);
    let step = lesson.find("10").unwrap();
    let (starter, check) = failed(&lesson, "10", &step.starter, "An enemy in range is hit");
    let mut stack = opened(&lesson, &starter, &check);
    let view = stack.current.session.view(Screen::default());
    let corners = vec![(2.5, 4.0), (6.0, 0.5), (9.5, 4.0), (6.0, 7.5)];
    let is_range =
        |it: &Drawing| matches!(it, Drawing::Outline { corners: own, .. } if *own == corners);
    assert!(view.drawings.iter().any(is_range), "{:?}", view.drawings);

    let solved = job(&lesson, step, &step.reference.text);
    stack.reload_check(Arc::new(solved.mode().unwrap().clone()));
    assert_has(&outcome(&stack), ".hp` from `5` to `3`.");
    stack.send(Input::Action("next".into()));
    let fields = stack.current.session.game().fields_as_data();
    assert_eq!(fields["enemies"].as_array().unwrap().last().unwrap()["hp"], 1);

    // Code that does not load leaves the last good code in place.
    stack.reload_check(Arc::new(job(&lesson, step, "fn").mode().unwrap().clone()));
    assert_eq!(stack.refused.as_ref().unwrap().file, step.file);
    stack.replay_call(true);
    assert_has(&outcome(&stack), ".hp` from `5` to `3`.");
    stack.leave_check();
    assert_eq!((&stack.refused, &**stack.current.session.mode()), (&None, &lesson.mode));
}

#[test]
fn a_rule_is_shown_at_the_cell_that_the_check_is_about() {
    let lesson = shipped("hacking-rules");
    let code = r#"fn next_data(around) { "empty" }"#;
    let (job, check) = failed(&lesson, "1", code, "Two or three");
    let said = text(&lesson, &check);
    assert_has(&said, "For the cell at (2, 1), your `next_data(around)` was given:");
    assert_has(&said, "around.data = 2   around.total = 2\nIt gave `\"empty\"`.");
    let mut stack = opened(&lesson, &job, &check);
    assert_eq!(stack.current.session.game().board.grid.population(), 2);
    stack.replay_call(false);
    assert_eq!(stack.current.session.game().board.grid.population(), 3);
}

#[test]
fn a_rules_wrong_result_is_an_error_in_the_students_file() {
    let lesson = shipped("hacking-rules");
    for step in &lesson.steps {
        let problem = |body: &str| {
            let code = format!("fn {} {{\n{body}\n}}", step.offers[0]);
            let report = job(&lesson, step, &code).run();
            let problem = report.failures().next().unwrap().1.problem.clone().unwrap();
            assert_eq!(problem.file, step.file);
            problem
        };
        let missing = problem(r#"if around.total > 8 { return "empty"; }"#);
        assert_has(&missing.message, "should give the name of a state, but it gave nothing");
        assert_has(&missing.hint.unwrap(), "Add an `else`");
        let capital = problem(r#""Empty""#);
        assert_has(&capital.message, "but it gave the text \"Empty\"");
        assert_eq!(capital.line, 2);
        assert_has(&capital.fix.unwrap().text, "\n\"empty\"\n");
        assert_has(&problem(r#""nobody""#).hint.unwrap(), "These exist: empty, data");
    }
}

#[test]
fn an_endless_loop_shows_the_call_that_never_ended() {
    let garden = Garden::new();
    let checks = r#"check("Rows", || { for y in 0..3 { count_row(new_game(4, 3), y); } });"#;
    garden.author("02-count-a-row/checks.rhai", checks);
    garden.write(COUNT, "fn count_row(game, row) { while row == 1 { } 0 }");
    let report = garden.check("2");
    let failure = report.failures().next().unwrap().1;
    assert!(failure.ran_away);
    assert_eq!(failure.call.as_ref().unwrap().written(), "count_row(game, 1)");
    assert_has(&failure.call.as_ref().unwrap().given_lines().join("\n"), "game.width = 4");
}

#[test]
fn a_call_that_cannot_be_kept_is_not_mistaken_for_an_earlier_one() {
    let garden = Garden::new();
    let checks = r#"check("Odd", || { count_row(new_game(), 1); count_row(new_game(), || 1); fail("no"); });"#;
    garden.author("02-count-a-row/checks.rhai", checks);
    garden.write(COUNT, "fn count_row(game, y) { print(1); 0 }");
    let report = garden.check("2");
    let (check, failure) = report.failures().next().unwrap();
    assert!(failure.call.is_none() && !failure.can_be_played());
    assert_eq!((failure.message.as_str(), check.printed.len()), ("no", 2));
}

#[test]
fn checks_that_cannot_start_say_so() {
    let garden = Garden::new();
    let report = garden.write(COUNT, "fn count_row(game, y) {").check("2");
    assert_eq!(report.checks[0].title(), "The checks cannot start");
}
