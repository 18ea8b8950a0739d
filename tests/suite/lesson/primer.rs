//! The lesson "First steps in Rhai".

use lifelab::base::language::speaking;
use lifelab::classroom::marking::{Folder, Marker, Setup};
use lifelab::classroom::{ClassSettings, HandIn};
use lifelab::lesson::{Lesson, MAIN_LESSON, PRIMER, Work};
use lifelab::workspace::Workspace;

use super::said;
use crate::classroom::marking::{Class, scores};
use crate::common::Desk;

pub fn primer() -> Lesson {
    Lesson::load(&Workspace::in_memory(), PRIMER).unwrap()
}

#[test]
fn the_code_in_a_question_is_the_code_that_the_game_runs() {
    let bare = |code: &str| code.split_whitespace().collect::<String>();
    for lesson in ["en", "de"].map(|code| speaking(code, primer)) {
        let wiring: String = lesson.mode.sources.iter().map(|source| bare(&source.text)).collect();
        let questions = lesson.steps.iter().filter_map(|step| step.question.as_ref());
        let samples: Vec<_> = questions
            .filter_map(|it| it.text.strip_prefix("```rhai")?.split("```").next())
            .collect();
        assert_eq!(samples.len(), 3);
        for sample in samples {
            assert!(wiring.contains(&bare(sample)), "{sample}");
        }
    }
}

#[test]
fn other_right_solutions_pass() {
    let lesson = primer();
    for (key, solution) in [
        ("3", "fn mirror(x) { return 5 + (5 - x); }"),
        (
            "4",
            r#"fn colour_of_row(y) { if y > 3 { "green" } else if y <= 2 { "blue" } else { "yellow" } }"#,
        ),
        (
            "6",
            r#"fn draw_bridge(game, n) { for i in 1..=n { game.set_cell(i - 1, 4, "yellow") } }"#,
        ),
        ("9", "fn taller(heights) { for i in 0..heights.len() { heights[i] += 1; } heights }"),
        (
            "10",
            "fn make_bug(x, y) { #{ hp: 5, y: y, x: x } }\nfn crawl(b) { b.hp = b.hp - 1; b.x = b.x + 1; b }",
        ),
        ("11", "fn sweep_row(game, y) { game.bugs.retain(|bug| bug.y != y); }"),
        (
            "11",
            "fn sweep_row(game, y) { let s = []; for b in game.bugs { if b.y != y { s.insert(0, #{ x: b.x, y: b.y, hp: b.hp }); } } game.bugs = s; }",
        ),
    ] {
        let (step, mut work) = (lesson.find(key).unwrap(), Work::default());
        work.set(&step.file, solution);
        assert_eq!(said(&lesson.job(step, &work).run()), "", "{solution}");
    }
}

#[test]
fn work_in_the_primer_changes_no_default() {
    let (desk, lesson) = (Desk::new(), primer());
    desk.run(&["init"]).exits(0);
    let workspace = Workspace::on_disk(desk.path("work"));
    let main = Lesson::load(&workspace, MAIN_LESSON).unwrap();
    for step in lesson.steps.iter().chain(&main.steps[..1]) {
        workspace.write(&step.file, &step.reference.text).unwrap();
    }
    desk.run(&["check", "--lesson", PRIMER]).exits(0).says("Steps passed: 11 of 11.");
    desk.run(&["check"]).says("Steps passed: 1 of 16.");
    assert_eq!(ClassSettings::default().lesson, MAIN_LESSON);

    let class = Class::new();
    for name in ["A", "B"] {
        class.add(
            &format!("{name}.lifelab"),
            HandIn::collect(&workspace, name).unwrap().0.to_json(),
        );
    }
    for (lesson, score) in [(None, 1), (Some(PRIMER), 11)] {
        let setup = Setup::new(&Workspace::in_memory(), None, lesson).unwrap();
        let marks = Marker::new(0).mark_all(&setup.find(&[Folder::whole(class.0.clone())]), || ());
        assert_eq!(scores(&marks), [("A", score), ("B", score)]);
    }
}
