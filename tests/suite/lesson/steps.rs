//! What a step can do without.

use lifelab::lesson::{Need, Scheme, Status};

use super::{Garden, assert_has};

/// The first step with only a task, a starter, a reference and checks.
fn bare(task: &str) -> Garden {
    let garden = Garden::new();
    for path in garden.workspace.list("lessons/garden/01-plant-a-row") {
        if path.ends_with("step.json") || path.contains("/hints.") {
            garden.workspace.remove(&path).unwrap();
        }
    }
    garden.author("01-plant-a-row/task.md", task);
    garden
}

#[test]
fn a_step_needs_no_manifest_and_no_hints() {
    let garden = bare("Plant three cells.\n\n## Then\n\nLook.");
    let reference = garden.source("mode/steps/01_plant_a_row.rhai");
    let more = "private fn own(a) { a }\nfn fields() { #{} }\n";
    garden.author("mode/steps/01_plant_a_row.rhai", &format!("{reference}{more}"));
    let lesson = garden.lesson();
    let step = &lesson.steps[0];
    assert_eq!((step.title.as_str(), step.minutes, step.hints.len()), ("Plant a row", 5, 0));
    assert_eq!(step.offers, ["plant_row(game, x, y)"]);
    assert_eq!(garden.check("1").status(), Status::Failed);
    assert_eq!(garden.write(&step.file, &reference).check("1").status(), Status::Passed);
}

#[test]
fn the_heading_that_opens_a_task_is_the_title() {
    let lesson = bare("\n# Three in a row\n\nPlant them.").lesson();
    let step = &lesson.steps[0];
    assert_eq!((step.title.as_str(), step.task.as_str()), ("Three in a row", "Plant them."));
}

#[test]
fn the_handout_leaves_out_questions_and_hints_that_a_step_lacks() {
    let lesson = bare("Plant three cells.").lesson();
    let states = lesson.mode.program().unwrap().states();
    let page = lesson.handout(&Scheme { route: [1].into() }, true, &states);
    assert_has(&page, "Plant three cells.");
    assert!(!page.contains("class=\"question\"") && !page.contains("class=\"hints\""), "{page}");
}

#[test]
fn a_step_builds_on_steps_of_its_own_lesson_or_another() {
    let garden = Garden::new();
    let needs = r#"["cell-defense/00-warm-up", "02-count-a-row", "extensions/extra"]"#;
    let manifest = format!(r#"{{"version": 1, "needs": {needs}}}"#);
    let lesson = garden.add_extension().author("01-plant-a-row/step.json", &manifest).lesson();
    let need = |lesson: &str, step: &str| Need { lesson: lesson.into(), step: step.into() };
    let expected = [
        need("cell-defense", "00-warm-up"),
        need("garden", "02-count-a-row"),
        need("garden", "extensions/extra"),
    ];
    assert_eq!(lesson.steps[0].needs, expected);
    assert_eq!(lesson.verify(0), []);
}
