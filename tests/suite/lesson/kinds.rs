//! Steps that need no typing, as a teacher writes them.

use lifelab::base::language::speaking;
use lifelab::classroom::marking::Provenance;
use lifelab::lesson::{Lesson, Puzzle, Scheme, Status, StepKind};

use super::{Garden, assert_has, said};
use crate::classroom::marking::{Class, notes, scores};

const ANSWER: &str = "garden/03_guess.rhai";
const QUESTION: &str =
    "How \"many\"?\n\n- [ ] One\n  Count ${again} \\.\n- [x] Two\n- [ ] <b>Three\n";

const SUM: &str = "fn sum(a) {\n    let b = a;\n    b += 1;\n    b *= 2;\n    b\n}\n";
const MIXED: &str = "fn sum(a) {\n    let b = a;\n    b *= 2;\n    b += 1;\n    b\n}\n";

/// The garden with a question as step 3, and lines to put in order as step 4.
fn garden() -> Garden {
    let garden = Garden::new();
    garden.author("03-guess/task.md", "Look closely.").author("03-guess/question.md", QUESTION);
    garden.author("04-sum/task.md", "Add first.").author("04-sum/starter.rhai", MIXED);
    garden.author("04-sum/step.json", r#"{"version": 1, "kind": "order"}"#);
    garden.author("04-sum/checks.rhai", r#"check("sum", || expect_equal(sum(2), 6, "sum(2)"));"#);
    garden.author("mode/steps/04_sum.rhai", SUM);
    garden.lesson().write_starters(&garden.workspace).unwrap();
    garden
}

fn answer<'a>(garden: &'a Garden, answers: &[usize]) -> &'a Garden {
    let lesson = garden.lesson();
    garden.write(ANSWER, &lesson.steps[2].question.as_ref().unwrap().script(answers))
}

fn findings(garden: &Garden) -> String {
    garden.lesson().verify(0).iter().map(|it| format!("{it}\n")).collect()
}

#[test]
fn a_question_takes_two_files_and_only_the_last_answer_counts() {
    let garden = garden();
    let kinds: Vec<_> = garden.lesson().steps.iter().map(|step| step.kind).collect();
    assert_eq!(kinds, [StepKind::Code, StepKind::Code, StepKind::Try, StepKind::Order]);
    assert_eq!(findings(&garden), "");
    assert_has(&said(&garden.check("3")), "There is no answer yet");
    assert_has(&said(&answer(&garden, &[2, 1]).check("3")), "One – Count ${again} \\.");
    for unknown in [0, 4] {
        assert_has(&said(&answer(&garden, &[unknown]).check("3")), "the numbers 1 to 3");
    }
    assert_eq!(answer(&garden, &[1, 3, 2]).check("3").status(), Status::Passed);
    let bare = "fn answers_to_03_guess() { 2 }";
    assert_has(&said(&garden.write(ANSWER, bare).check("3")), "list");
}

#[test]
fn a_question_without_a_right_choice_names_its_file() {
    for question in ["Why?", "Why?\n- [x] So", "Why?\n- [ ] So\n- [ ] Thus"] {
        let garden = garden();
        garden.author("03-guess/question.md", question);
        let error = Lesson::load(&garden.workspace, "garden").unwrap_err().to_string();
        assert_has(&error, "03-guess/question.md needs two or more choices");
    }
}

#[test]
fn no_translation_changes_which_answer_is_right() {
    let garden = garden();
    let german = |twin: &str| {
        garden.author("03-guess/question.de.md", twin);
        speaking("de", || garden.lesson().steps.remove(2).question.unwrap().text)
    };
    assert_eq!(german("Wie viele?\n- [ ] 1\n- [x] 2\n- [ ] 3"), "Wie viele?");
    assert_eq!(german("Wie viele?\n- [x] 1\n- [ ] 2\n- [ ] 3"), "How \"many\"?");
    assert_has(&findings(&garden), "question.de.md: This translation must have");
}

#[test]
fn verify_notices_a_step_that_cannot_be_solved_as_it_says() {
    let cases = [
        ("03-guess/question.md", "- [ ] A\n- [x] B", "Write the question above"),
        ("03-guess/question.md", "Why?\n- [ ] A\n- [x] A", "a text of its own"),
        ("03-guess/question.md", "```rhai\nf(;\n```\n- [ ] A\n- [x] B", "does not parse"),
        ("03-guess/checks.rhai", r#"check("Two", || fail("No"));"#, "does not bear out \"Two\""),
        ("04-sum/starter.rhai", &MIXED.replace("+= 1", "+= 3"), "Moving lines cannot turn"),
        ("04-sum/starter.rhai", SUM, "The starter passes all checks"),
        ("mode/steps/04_sum.rhai", "fn sum(a) { 2 * a + 2 }", "It needs two or more"),
    ];
    for (file, text, finding) in cases {
        assert_has(&findings(garden().author(file, text)), finding);
    }
}

#[test]
fn verify_plays_the_scene_of_each_step() {
    let garden = garden();
    let scene = "const OPEN_STEP = \"\";";
    let wiring = garden.source("mode/game.rhai");
    let failing = "fn on_start(game) { if OPEN_STEP == \"03-guess\" { throw \"no scene\"; } }";
    garden.author("mode/open_step.rhai", scene).author("mode/game.rhai", &(wiring + failing));
    let findings = findings(&garden);
    assert_has(&findings, "03-guess/starter.rhai: The game does not play while this step is open");
    assert_eq!(findings.matches("does not play").count(), 1, "{findings}");
}

#[test]
fn answers_and_orders_are_marked_and_are_no_sign_of_copying() {
    let (student, class) = (garden(), Class::new());
    let solved = Puzzle::of(MIXED).unwrap().script_after_move(2, 1);
    answer(&student, &[2]).write("garden/04_sum.rhai", &solved);
    class.hand_in("Right", &student).hand_in("Wrong", answer(&garden(), &[1]));
    let marks = class.marks_by(&garden(), 0);
    assert_eq!(scores(&marks), [("Right", 2), ("Wrong", 0)]);
    let origins: Vec<_> = marks.students[0].steps.iter().map(|step| step.origin).collect();
    assert_eq!(origins[2..], [Provenance::Own, Provenance::Own]);
    assert!(!notes(&marks, 0).contains("reference"), "{}", notes(&marks, 0));
}

#[test]
fn an_answer_joins_work_in_which_the_question_is_still_open() {
    let (home, school) = (garden(), garden());
    let before = school.hand_in("A");
    answer(&home, &[1, 2]).hand_in("A").import(&school.workspace).unwrap();
    before.import(&school.workspace).unwrap();
    assert_eq!(school.read(ANSWER), home.read(ANSWER));
    assert_eq!(school.hand_in("A").open_conflicts(), [""; 0]);
}

#[test]
fn the_handout_has_the_choices_and_the_lines_but_no_answer() {
    let lesson = garden().lesson();
    let states = lesson.mode.program().unwrap().states();
    let page = lesson.handout(&Scheme { route: [3, 4].into() }, false, &states);
    for part in ["Two", "&lt;b&gt;Three", "Number the lines"] {
        assert_has(&page, part);
    }
    assert!(page.find("*=").unwrap() < page.find("+=").unwrap());
    assert!(!page.contains("[x]") && !page.contains("again"), "{page}");
}
