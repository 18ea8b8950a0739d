//! The home screen, and the ways from it into a game and back.

use egui::{Event, Key, OutputCommand};
use lifelab::lesson::{Lesson, Progress};
use lifelab::mode::{self, Mode};
use lifelab::ui::files::Answer;
use lifelab::ui::{PickedFile, Route, Start};
use lifelab::workspace::Workspace;

use crate::common::{Desk, repository};
use crate::ui::Window;
use crate::ui::playground::{self, SCRIPT, open};

#[test]
fn every_shipped_mode_has_a_card_that_opens_it_on_a_laptop_and_a_phone() {
    for size in [Window::LAPTOP, Window::PHONE] {
        let mut window = Window::with(Workspace::in_memory(), Route::Home, size);
        window.assert_fits().assert_rests();
        for name in mode::names(&window.workspace) {
            let manifest = Mode::shipped(&name).unwrap().manifest;
            window.click(&manifest.title).assert_fits();
            assert_eq!(*window.route(), Route::Mode(name));
            assert!(manifest.sandbox || window.shows("Board, "), "{:?}", window.texts());
            window.lacks("has an error");
            window.harness.check_accessibility();
            window.click("Home");
        }
    }
}

#[test]
fn a_mode_that_is_put_into_the_folder_appears_without_a_restart() {
    let desk = Desk::new();
    let mut window =
        Window::with(Workspace::on_disk(desk.path("work")), Route::Home, Window::LAPTOP);
    window.see("New mode");
    desk.write("work/modes/ants/mode.json", r#"{"version": 1, "title": "Ant farm"}"#);
    window.see("Ant farm");
    desk.write("work/modes/ants/mode.json", r#"{"version": 1, "titel": "Ant farm"}"#);
    window.see_no("Ant farm").click("ants").see("cannot start yet").see("titel");
}

#[test]
fn a_new_mode_can_be_played_at_once() {
    let mut window = Window::new();
    window.click("New mode").type_text("Forest fire").key(Key::Enter);
    window.click_cell(3, 3).see("population 1");
    assert_eq!(*window.route(), Route::Scripts("forest-fire".into()));
    window.see("const START_ENERGY");
}

#[test]
fn a_saved_game_can_be_resumed_watched_and_deleted() {
    let mut window = open();
    window.click_cell(1, 1).click_cell(3, 3).click("Save").see("Saved as \"Game 1\"").click("Home");
    window.see("Where you left off").workspace.remove("saves/yard/last.json").unwrap();
    window.see_no("Where you left off").click("Play on").see("population 2").click("Home");
    window.click("Watch").see("population 0").see("population 1").see("population 2").click("Home");
    window.click("Delete").click("Delete it").see_no("Saved games");
    assert!(window.workspace.list("saves").is_empty());
}

#[test]
fn a_game_that_is_left_is_kept_and_what_a_mode_remembers_lasts() {
    let mut window = open();
    window.click_cell(1, 1).click("keep").click("Home").see("Where you left off");
    window.click("Yard").see("population 0").see("Best: 7");
    window.click("Go on where you left off").see("population 1");
}

#[test]
fn a_game_travels_as_a_file_and_a_viewer_can_take_over() {
    let mut window = open();
    window.click_cell(1, 1).click_cell(3, 3).click_cell(5, 5).click("More").click("Save as a file");
    let file = window.saved_files().remove(0);
    let mut other = Window::new();
    other.click("Open a file").pick(Answer::File(file.clone())).see("Replay");
    other.click("Skip to the end").see("population 3");
    other.drop_file(&file.name, file.bytes).click("Hold").pass(2.0).click("Take over");
    other.see_no("Replay").click_cell(9, 9).see("Heard: click 9 9");
    assert!(!other.shows("population 4"));
}

#[test]
fn a_damaged_save_is_refused_with_its_name() {
    let mut window = Window::new();
    window.drop_file("monday.json", "{\"version\": 1, \"mo");
    window.see("monday.json cannot be opened as a saved game").see("cut short");
    Window::at(Route::Saved("saves/x/1.json".into())).see("is not there any more");
}

fn shared(window: &mut Window) -> String {
    window.click("share").rect("Copy");
    window.find("Copy").unwrap().click_accesskit();
    let mut copied = None;
    window.until("the copy", |window| {
        copied =
            window.harness.output().platform_output.commands.iter().find_map(
                |command| match command {
                    OutputCommand::CopyText(text) => Some(text.clone()),
                    _ => None,
                },
            );
        copied.is_some()
    });
    copied.unwrap()
}

#[test]
fn a_shared_code_opens_its_game_and_a_damaged_one_says_so() {
    let mut window = open();
    let code = shared(&mut window);
    let (first, rest) = code.split_at(code.len() - 3);
    window
        .click("Home")
        .click("Open a code")
        .type_text(first)
        .key(Key::Enter)
        .see("damaged or cut short");
    window.focus("Paste the code").type_text(rest).click("Open").see("Heard: code hello");
    Window::at(Route::Code(code)).see("which you do not have");
}

#[test]
fn on_the_web_a_code_is_a_link_which_opens_when_it_is_pasted() {
    let link_base = Some("https://school.example/lab/".to_owned());
    let start = Start { route: playground::route(), link_base, ..Window::start() };
    let mut window = Window::started(playground::workspace(SCRIPT, 20, 10), start, Window::LAPTOP);
    let link = shared(&mut window);
    assert!(link.starts_with("https://school.example/lab/#code/yard.1."), "{link}");
    window.click("Home").harness.event(Event::Paste(link));
    window.see("Heard: code hello");
}

#[test]
fn a_failed_save_stays_visible() {
    let desk = Desk::new();
    desk.write("work", "a file where the folder should be");
    let mut window =
        Window::with(Workspace::on_disk(desk.path("work")), Route::Home, Window::LAPTOP);
    window.click("Settings").click("Light").key(Key::Escape).see("Could not save").pass(30.0);
    assert!(window.shows("Could not save"));
    assert_eq!(window.harness.ctx.theme(), egui::Theme::Light);
}

#[test]
fn playing_an_unknown_mode_lists_the_known_ones() {
    Desk::new().run(&["play", "defence"]).exits(2).says("no mode \"defence\"").says("defense, ");
}

#[test]
fn a_lesson_card_follows_the_progress() {
    let mut window = Window::new();
    window.see("Lesson: ").see("0 of 16 steps passed");
    let lesson = Lesson::load(&window.workspace, "cell-defense").unwrap();
    Progress::update(&window.workspace, &lesson.name, |all| {
        all.of_mut(&lesson.steps[3]).passes = true
    })
    .unwrap();
    window.see("1 of 16 steps passed");
}

#[test]
fn class_settings_put_the_games_away() {
    let mut window = open();
    window.click_cell(1, 1).click("Home").see("Saved games");
    window.workspace.write("class.json", r#"{"version": 1, "hide_games": true}"#).unwrap();
    window.see_no("Conquest").see_no("New mode").see("Life").see("Lesson: ").see("Yard");
    let saved = std::fs::read(repository("tests/samples/release-1/saves/conquest.json")).unwrap();
    window.workspace.write_bytes("saves/conquest/1.json", &saved).unwrap();
    let (watch, resume) = (PickedFile::new("1.json", saved), "saves/conquest/1.json".into());
    for route in [Route::Mode("conquest".into()), Route::Watch(watch), Route::Saved(resume)] {
        window.harness.state_mut().go(route);
        window.see("put the games away").click("Home");
    }
    window.click("Yard").see("Board, ");
}
