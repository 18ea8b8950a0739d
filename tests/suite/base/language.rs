//! Choosing a language, and adding one.

use lifelab::ui::{Route, Start};
use lifelab::workspace::{Settings, Workspace};

use crate::common::{Desk, repository};
use crate::ui::Window;

fn in_german(desk: &Desk, arguments: &[&str]) -> crate::common::Ran {
    desk.run(&[&["--language", "de"], arguments].concat())
}

/// Other systems do not take their language from variables.
#[cfg(target_os = "linux")]
#[test]
fn the_system_chooses_the_language_unless_the_user_has() {
    let desk = Desk::new();
    let complaint = |locale: &str| {
        let mut command = desk.command(&["run", "lost.rle"]);
        for name in ["LIFELAB_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES"] {
            command.env_remove(name);
        }
        String::from_utf8(command.env("LANG", locale).output().unwrap().stderr).unwrap()
    };
    assert_eq!(complaint("de_AT.UTF-8"), "Die Datei lost.rle gibt es nicht.\n");
    assert_eq!(complaint("fr_FR.UTF-8"), "There is no file lost.rle.\n");
    desk.write("work/languages/fr.json", std::fs::read(repository(SAMPLE)).unwrap());
    assert_eq!(complaint("fr_FR.UTF-8"), "Le fichier lost.rle n'existe pas.\n");
    desk.write("work/settings.json", r#"{ "version": 1, "language": "en" }"#);
    assert_eq!(complaint("de_AT.UTF-8"), "There is no file lost.rle.\n");
}

const SAMPLE: &str = "tests/samples/language.json";

#[test]
fn the_window_switches_live_and_remembers() {
    let mut window = Window::new();
    window.click("Settings").click("Deutsch").see("Sprache").see("Neuer Modus").see_no("New mode");
    assert_eq!(Settings::load(&window.workspace).language.as_deref(), Some("de"));
    window.click("English").see("New mode").see_no("Neuer Modus");
}

#[test]
fn check_explains_a_mistake_in_german() {
    let desk = Desk::new();
    in_german(&desk, &["init"]).exits(0);
    let scripts = Workspace::on_disk(desk.path("work")).list("");
    let script = scripts.iter().find(|path| path.ends_with("02_energy.rhai")).unwrap();
    desk.write(&format!("work/{script}"), "def pay_for_cell(game, x, y) { true }");
    in_german(&desk, &["check", "2"]).exits(1).says("Eine Funktion beginnt in Rhai mit `fn`");
}

#[test]
fn help_and_usage_errors_speak_german() {
    let desk = Desk::new();
    in_german(&desk, &["--help"]).exits(0).says("Befehle:").says("Öffnet einen Modus");
    in_german(&desk, &["check", "--help"]).exits(0).says("Optionen:").says("[Standard: text]");
    in_german(&desk, &["help", "lesson", "handout"]).exits(0).says("Hängt die Tipps");
    in_german(&desk, &["chek"]).exits(2).says("keinen Befehl `chek`").says("Meinst du `check`?");
    in_german(&desk, &["check", "--seed", "x"]).exits(2).says("`x` ist kein Wert für `--seed");
    in_german(&desk, &["replay"]).exits(2).says("Das fehlt: <FILE>");
    desk.run(&["--help"]).exits(0).says("Opens a mode");
}

#[test]
fn a_new_lesson_is_written_in_its_authors_language() {
    let desk = Desk::new();
    in_german(&desk, &["lesson", "new", "beet"]).exits(0);
    assert!(desk.read("beet/01-plant-a-row/task.md").starts_with("Ein Klick pflanzt"));
    assert!(!desk.path("beet/01-plant-a-row/task.de.md").exists());
    in_german(&desk, &["lesson", "verify", "beet"]).exits(0).says("ist in Ordnung");
    in_german(&desk, &["lesson", "handout", "--lesson", "beet"]).says("Eine Reihe pflanzen");
    desk.run(&["lesson", "new", "bed"]).exits(0);
    assert!(desk.read("bed/01-plant-a-row/task.md").starts_with("A click plants"));
    assert!(!desk.path("bed/texts.de.json").exists());
}

#[test]
fn a_new_mode_is_written_in_its_authors_language() {
    lifelab::base::language::set_current("de");
    let workspace = Workspace::in_memory();
    let name = lifelab::mode::create(&workspace, "Test").unwrap();
    let script = workspace.read(&format!("modes/{name}/game.rhai")).unwrap().unwrap();
    assert!(
        script.starts_with("// Ein kleines Spiel") && script.contains("\"Rekord\""),
        "{script}"
    );
}

#[test]
fn a_modes_entries_reach_only_that_mode() {
    let workspace = Workspace::in_memory();
    for (name, entries) in [("a", r#"{ "Score": "Stand", "Wave {n}": "Woge {n}" }"#), ("b", "{}")] {
        let write = |file, text| workspace.write(&format!("modes/{name}/{file}"), text).unwrap();
        write("mode.json", r#"{ "version": 1, "title": "Score" }"#);
        write("game.rhai", r#"fn draw(game, view) { view.text("Wave 3"); }"#);
        write("texts.de.json", entries);
    }
    let start = Start { language: Some("de".into()), ..Window::start() };
    let mut window = Window::started(workspace, start, Window::LAPTOP);
    window.see("Stand").see("Score").click("Stand").see("Woge 3");
    window.workspace.write("modes/a/texts.de.json", r#"{ "Wave {n}": "Flut {n}" }"#).unwrap();
    window.see("Flut 3");
    window.harness.state_mut().go(Route::Mode("b".into()));
    window.see("Wave 3");
}

#[test]
fn a_file_in_the_workspace_adds_a_language_to_the_settings() {
    let mut window = Window::with(Workspace::in_memory(), Route::Home, Window::LAPTOP);
    window.click("Settings");
    window.workspace.write("languages/qab.json", "{ \"version\": 1,\n \"texts\": { ").unwrap();
    window.see("is damaged or cut short at line 2");
    let sample = std::fs::read_to_string(repository(SAMPLE)).unwrap();
    window.workspace.write("languages/qab.json", &sample).unwrap();
    window.click("Français").see("Langue").see("New mode");
}

#[test]
fn a_workspace_translates_a_shipped_lesson_but_cannot_change_its_scripts() {
    let desk = Desk::new();
    desk.write("work/languages/fr.json", std::fs::read(repository(SAMPLE)).unwrap());
    desk.write("work/languages/it.json", "[]");
    let step = "work/languages/lessons/cell-defense/02-energy";
    desk.write(&format!("{step}/task.fr.md"), "Chaque cellule a son prix.");
    desk.write(&format!("{step}/checks.rhai"), "check(\"Too easy\", || {});");
    let ran = desk.run(&["--language", "fr", "lesson", "handout"]).exits(0);
    ran.says("Chaque cellule a son prix.").says("Échauffement").says("it.json");
    desk.run(&["init"]).exits(0);
    desk.run(&["--language", "fr", "check", "2"]).exits(1).says("A cell costs energy");
}
