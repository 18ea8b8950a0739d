//! What ships is sound.

use lifelab::base::language::speaking;
use lifelab::lesson::{self, CheckJob, Lesson, in_parallel};
use lifelab::mode;
use lifelab::workspace::Workspace;

use super::said;

#[test]
fn the_shipped_lessons_verify() {
    assert_eq!(lesson::shipped_names()[0], lesson::MAIN_LESSON);
    for name in lesson::shipped_names() {
        let findings = Lesson::load(&Workspace::in_memory(), &name).unwrap().verify(0);
        let findings: Vec<String> = findings.iter().map(ToString::to_string).collect();
        assert!(findings.is_empty(), "{}", findings.join("\n"));
    }
}

#[test]
fn a_shipped_step_has_three_hints_in_every_language() {
    for (name, code) in lesson::shipped_names().iter().flat_map(|it| [(it, "en"), (it, "de")]) {
        let lesson = speaking(code, || Lesson::load(&Workspace::in_memory(), name).unwrap());
        for step in &lesson.steps {
            assert_eq!(step.hints.len(), 3, "{name}/{} in {code}", step.id);
        }
    }
}

#[test]
fn the_shipped_modes_pass_their_own_checks() {
    let workspace = Workspace::in_memory();
    for name in mode::names(&workspace) {
        let jobs = CheckJob::of_mode(&workspace, &name).unwrap();
        assert!(!jobs.is_empty(), "{name} has no checks");
        for (job, report) in jobs.iter().zip(in_parallel(&jobs, CheckJob::run)) {
            assert_eq!(said(&report), "", "{}", job.checks.name);
        }
    }
}

#[test]
fn a_workspace_cannot_swap_a_shipped_lessons_checks_or_references() {
    let workspace = Workspace::in_memory();
    let before = Lesson::load(&workspace, lesson::MAIN_LESSON).unwrap();
    let step = &before.steps[0];
    for path in ["lessons/cell-defense/lesson.json", &step.checks.name, &step.reference.name] {
        workspace.write(path, "// swapped").unwrap();
    }
    let after = Lesson::load(&workspace, lesson::MAIN_LESSON).unwrap();
    assert_eq!((&after.steps[0].checks, &after.mode), (&step.checks, &before.mode));
}
