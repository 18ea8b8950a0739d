//! Finding and reading lessons, and the class settings.

use lifelab::classroom::{ClassSettings, RouteSetting};
use lifelab::classroom::{ScriptAccess, lessons};
use lifelab::lesson::Lesson;
use lifelab::mode::Manifest;
use lifelab::workspace::Workspace;

use super::{COUNT, Garden, assert_has};
use crate::common::repository;

#[test]
fn a_new_lesson_shows_up_with_its_steps_in_order() {
    let garden = Garden::new();
    let lesson = garden.add_extension().lesson();
    assert!(lessons::names(&garden.workspace).contains(&"garden".to_owned()));
    let headings: Vec<String> = lesson.steps.iter().map(|step| step.heading()).collect();
    assert_eq!(headings, ["Step 1: Plant a row", "Step 2: Count a row", "Extension: Plant a row"]);
    assert_eq!(lesson.steps[2].file, "garden/extensions/extra.rhai");
    assert_eq!(lesson.steps[1].hints.len(), 3);
    for typed in ["2", "02", "count-a-row", "02-count-a-row", COUNT] {
        assert_eq!(lesson.find(typed).unwrap().number, Some(2), "{typed}");
    }
    assert_has(&lesson.find("7").unwrap_err().to_string(), "1, 2, extra");
}

#[test]
fn a_lesson_that_cannot_be_read_names_the_file_and_the_cause() {
    let step = "02-count-a-row/step.json";
    for (path, text, part) in [
        ("lesson.json", Some("{"), "lessons/garden/lesson.json"),
        ("lesson.json", Some(r#"{"version": 2}"#), "newer"),
        (step, Some(r#"{"version": 1, "titel": "x"}"#), "titel"),
        ("02-count-a-row/task.md", None, "02-count-a-row/task.md"),
        ("mode/steps/02_count_a_row.rhai", None, "steps/02_count_a_row.rhai"),
        ("mode/mode.json", None, "mode/mode.json"),
        ("texts.de.json", Some("[1"), "texts.de.json"),
    ] {
        let garden = Garden::new();
        match text {
            Some(text) => drop(garden.author(path, text)),
            None => garden.workspace.remove(&format!("lessons/garden/{path}")).unwrap(),
        }
        assert_has(&Lesson::load(&garden.workspace, "garden").unwrap_err().to_string(), part);
    }
}

#[test]
fn two_steps_cannot_share_a_number() {
    let garden = Garden::new();
    for path in garden.workspace.list("lessons/garden") {
        let copy = path.replace("02-count-a-row", "02-again").replace("02_count_a_row", "02_again");
        garden.write(&copy, &garden.read(&path));
    }
    assert_has(&Lesson::load(&garden.workspace, "garden").unwrap_err().to_string(), "same number");
}

#[test]
fn a_lesson_cannot_take_the_name_of_another_folder_or_lesson() {
    let garden = Garden::new();
    for name in ["modes", "Bots", "..", "a/b", "", ".hidden", "garden"] {
        assert!(Lesson::create(&garden.workspace, &Default::default(), name).is_err(), "{name}");
    }
    assert_has(&Lesson::load(&garden.workspace, "gardn").unwrap_err().to_string(), "garden");
}

#[test]
fn class_settings_of_the_first_release_open() {
    let samples = Workspace::on_disk(repository("tests/samples"));
    let class = ClassSettings::load(&samples).unwrap();
    assert_eq!(class.route, Some(RouteSetting::Named("short".into())));
    let game = Manifest { solutions: true, ..Manifest::default() };
    assert!(class.hides_mode("defense", &game));
    assert_eq!(class.script_access("own", &game), ScriptAccess::Hidden);
    let sandbox = Manifest { sandbox: true, ..Manifest::default() };
    assert!(!class.hides_mode("life", &sandbox));
    assert_eq!(class.script_access("life", &sandbox), ScriptAccess::Open);
}

#[test]
fn a_mistake_in_the_class_settings_is_named() {
    let garden = Garden::new();
    for (fields, part) in [
        (r#""hide_game": true"#, "hide_game"),
        (r#""route": 3"#, "list of step numbers"),
        (r#""route": "quick""#, "quick"),
        (r#""route": [1, 9]"#, "no step \"9\""),
    ] {
        garden.write("class.json", &format!(r#"{{"version": 1, "lesson": "garden", {fields}}}"#));
        let error = match ClassSettings::load(&garden.workspace) {
            Ok(class) => class.scheme(&garden.lesson()).unwrap_err().to_string(),
            Err(error) => error.to_string(),
        };
        assert_has(&error, part);
    }
}
