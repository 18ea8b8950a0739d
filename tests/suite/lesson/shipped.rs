//! What ships is sound.

use lifelab::base::Source;
use lifelab::base::language::speaking;
use lifelab::classroom::marking::Provenance;
use lifelab::lesson::{self, CheckJob, Lesson, Verification, Work, in_parallel};
use lifelab::mode;
use lifelab::workspace::{Workspace, shipped};

use super::said;
use crate::common::repository;

#[test]
fn the_shipped_lessons_verify() {
    assert_eq!(lesson::shipped_names()[0], lesson::MAIN_LESSON);
    for name in lesson::shipped_names() {
        let lesson = Lesson::load(&Workspace::in_memory(), &name).unwrap();
        let verification = Verification::of(&lesson, None, 0);
        assert!(verification.faults.is_empty(), "{}", verification.lines().join("\n"));
        let mutation = verification.mutation;
        assert!(mutation.caught > 5 * lesson.steps.len() && mutation.survived == 0, "{mutation:?}");
    }
}

/// A sample is called `STEP_right_….rhai` or `STEP_wrong_….rhai`.
#[test]
fn on_20_seeds_the_references_and_right_samples_pass_and_the_wrong_samples_fail() {
    let load = |name: &String| Lesson::load(&Workspace::in_memory(), name).unwrap();
    let lessons: Vec<Lesson> = lesson::shipped_names().iter().map(load).collect();
    let mut jobs = Vec::new();
    for lesson in &lessons {
        for step in &lesson.steps {
            jobs.push((step.reference.name.clone(), lesson.job_for(step, &step.reference)));
        }
    }
    let samples = Workspace::on_disk(repository("tests/cases/solutions"));
    assert!(samples.list("").len() >= 10);
    for name in samples.list("") {
        let solution = Source::new(&name, samples.read(&name).unwrap().unwrap());
        let step = lessons[0].find(name.split('_').next().unwrap()).unwrap();
        jobs.push((name, lessons[0].job_for(step, &solution)));
    }
    let misjudged = in_parallel(&jobs, |(name, job)| {
        (0..20).find_map(|seed| {
            let report = job.clone().with_seed(seed).run_to_first_failure();
            let is_wrong = report.load_problem().is_some()
                || said(&report).is_empty() == name.contains("_wrong_");
            is_wrong.then(|| format!("{name} on seed {seed}: {}\n", said(&report)))
        })
    });
    assert_eq!(misjudged.into_iter().flatten().collect::<String>(), "");
}

#[test]
fn untouched_starters_of_the_first_release_give_way_and_begun_ones_stay() {
    let workspace = Workspace::in_memory();
    let lesson = Lesson::load(&workspace, lesson::MAIN_LESSON).unwrap();
    let earlier =
        |file| shipped::read(&format!("lessons/.releases/1/cell-defense/{file}")).unwrap();
    let begun = earlier("02-energy/starter.rhai") + "// mine";
    let [zero, two, four] = ["0", "2", "4"].map(|key| lesson.find(key).unwrap());
    workspace.write(&zero.file, &earlier("00-warm-up/starter.de.rhai")).unwrap();
    workspace.write(&two.file, &begun).unwrap();
    let from_windows = earlier("04-place-patterns/starter.rhai").replace('\n', "\r\n");
    workspace.write(&four.file, &from_windows).unwrap();

    let work = Work::load(&workspace, &lesson);
    assert_eq!([zero, two].map(|it| Provenance::of(&lesson, it, &work).is_begun()), [false, true]);
    assert_eq!(lesson.renew_starters(&workspace).unwrap(), [zero.file.clone(), four.file.clone()]);
    let now = [zero, two, four].map(|step| workspace.read(&step.file).unwrap().unwrap());
    assert_eq!(now, [zero.starter.clone(), begun, four.starter.clone()]);
    assert_eq!(lesson.renew_starters(&workspace).unwrap(), [""; 0]);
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
