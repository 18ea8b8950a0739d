//! No reload, link, button or second window drops a game, or what a mode remembers.

use lifelab::game::{Data, Input, Memory};
use lifelab::mode::autosave::MAX_EARLIER;
use lifelab::mode::{Mode, Recording, Session, code, memory};
use lifelab::ui::{PickedFile, Route};
use lifelab::workspace::Workspace;
use serde_json::json;

use crate::ui::Window;
use crate::ui::playground::{self, SCRIPT, SCRIPT_PATH, open};

impl Window {
    /// What a browser does: the page may save, and then a new one opens at its address.
    pub fn reload(&mut self) -> Self {
        eframe::App::on_exit(self.frames(1).harness.state_mut(), None);
        self.beside(Route::from_link(&self.route().link()).unwrap_or_default())
    }

    /// Another window on the same workspace.
    pub fn beside(&self, route: Route) -> Self {
        Self::with(self.workspace.clone(), route, Self::LAPTOP)
    }
}

/// The populations of the games that were kept unasked, in the order of their names.
fn kept(workspace: &Workspace) -> Vec<usize> {
    let population = |path: String| {
        let recording = Recording::read(&workspace.read_bytes(&path).unwrap().unwrap()).unwrap();
        recording.ending.unwrap().board.grid.occupied().count()
    };
    workspace.list("saves").into_iter().map(population).collect()
}

#[test]
fn a_reload_goes_on_with_cell_defense() {
    let mut window = Window::at(Route::Mode("defense".into()));
    window.click("Hard").see_no("Easy");
    assert!(window.route().continues(&Route::Mode("defense".into())));
    let mut reloaded = window.reload();
    reloaded.see("Board, ").frames(3);
    reloaded.lacks("Easy");
}

#[test]
fn a_reload_goes_on_with_a_match_that_a_code_opened() {
    let link = Route::Code(code::encode("conquest", &json!({"turns": [], "next": ["a", []]})));
    let mut window = Window::at(link.clone());
    window.see("A shared match").reload().see("A shared match");
    window.click("Make the next move").see_no("A shared match");
    assert!(window.route().continues(&link));
    let mut reloaded = window.reload();
    reloaded.see("Done").frames(3);
    reloaded.lacks("A shared match");
}

#[test]
fn a_game_is_saved_as_it_is_played() {
    let mut window = open();
    window.click_cell(1, 1).click_cell(3, 3);
    window.until("the save", |window| kept(&window.workspace) == [2]).assert_rests();
}

#[test]
fn a_new_game_leaves_the_one_before_on_the_home_screen() {
    let mut first = open();
    first.click_cell(1, 1).click_cell(3, 3).click("Home");
    first.click("Yard").click_cell(5, 5).see("under \"Earlier games\"").click("Home");
    assert_eq!(kept(&first.workspace), [2, 1]);
    first.click("Earlier games").see("Earlier 1").click("Play on").see("population 2");
    first.click_cell(7, 7).click("Home");
    assert_eq!(kept(&first.workspace), [1, 3]);
}

#[test]
fn only_the_oldest_of_many_earlier_games_goes() {
    let mut window = open();
    for x in 0..MAX_EARLIER + 3 {
        window.click_cell(x as i64, 1).click("New game");
    }
    assert_eq!(kept(&window.workspace).len(), MAX_EARLIER + 1);
    assert!(!window.workspace.exists("saves/yard/earlier-1.json"));
}

#[test]
fn two_windows_keep_a_game_each_and_each_reloads_its_own() {
    let mut first = open();
    let mut second = first.beside(playground::route());
    first.click_cell(1, 1);
    second.click_cell(1, 1).click_cell(3, 3).click_cell(5, 5).pass(2.0);
    first.click_cell(3, 3).pass(2.0);
    assert_eq!(kept(&first.workspace), [3, 2]);
    second.reload().see("population 3");
    first.reload().see("population 2");
    assert_eq!(kept(&first.workspace).len(), 2);
}

#[test]
fn new_game_pressed_twice_still_leads_back_and_going_back_drops_nothing() {
    let mut window = open();
    window.click_cell(1, 1).click_cell(3, 3).click("New game").click("New game").click_cell(5, 5);
    window.click("Back to the game before").see("population 2");
    window.click("Back to the game before").see("population 1").click("Home");
    assert_eq!(kept(&window.workspace), [2, 1]);
}

#[test]
fn leaving_while_looking_back_keeps_the_present() {
    let mut window = open();
    window.click_cell(1, 1).click_cell(3, 3).click("Rewind").click("One moment back");
    window.see("population 1").reload().see("population 2");
}

#[test]
fn the_link_of_a_running_game_opens_its_mode_for_somebody_else() {
    let mut window = Window::at(Route::Mode("defense".into()));
    let link = window.click("Easy").route().link();
    assert_eq!(link, "#saved/defense/last");
    Window::at(Route::from_link(&link).unwrap()).see("Easy");
}

#[test]
fn the_board_of_a_check_has_a_way_back_and_is_not_saved_over_the_game() {
    let mut window = open();
    let check = r#"check("Three", || expect_board(new_game(["OOO"]), ["..."], "the row"));"#;
    window.workspace.write("modes/yard/checks/row.rhai", check).unwrap();
    window.click_cell(1, 1).click("Open the scripts").see("Failed: Three");
    window.click("Open in the game").see("population 3").click("Open in the game").pass(2.0);
    assert_eq!(kept(&window.workspace), [1]);
    playground::edit(&window, "COST = 1", "COST = 10");
    window.see("COST = 10").pass(2.0).click("Back to my game").see("population 1");
    window.click_cell(2, 2).see("Energy: 39 of 50");
    window.click("Open in the game").see("population 3").click_cell(0, 0);
    window.reload().click("Go on where you left off").see("population 2").see("Energy: 39 of 50");
}

#[test]
fn a_hidden_mode_opens_neither_from_a_save_nor_as_a_replay() {
    let window = Window::new();
    window.workspace.write("class.json", r#"{"version": 1, "hide_games": true}"#).unwrap();
    let unplayed = Route::from_link("#saved/hacking/last").unwrap();
    let mut session = Session::start(Mode::shipped("hacking").unwrap(), 1, Memory::new()).unwrap();
    session.send(Input::Action("new".into()));
    window.workspace.write("saves/hacking/1.json", &session.recording().to_json()).unwrap();
    let file = PickedFile::new("a.json", session.recording().to_json());
    for route in [Route::Saved("saves/hacking/1.json".into()), Route::Watch(file), unplayed] {
        window.beside(route).see("put the games away");
    }
}

#[test]
fn skipping_to_the_end_of_an_endless_replay_leaves_the_window_alive() {
    let inputs = [Input::Action("run".into()), Input::Wait(u64::MAX)];
    let file = PickedFile::new("a.json", crate::common::recording_of("yard", 1, inputs).to_json());
    let workspace = playground::workspace(SCRIPT, 20, 10);
    let mut window = Window::with(workspace, Route::Watch(file), Window::LAPTOP);
    window.click("Skip to the end").frames(3).click("Take over").see_no("Replay");
}

#[test]
fn an_old_save_shows_and_keeps_the_best_score() {
    let mut window = open();
    window.click_cell(1, 1).click("Save").click("Home");
    memory::store(&window.workspace, "yard", Memory::from([("best".into(), json!(120))])).unwrap();
    window.workspace.write(SCRIPT_PATH, &format!("{SCRIPT}// changed")).unwrap();
    window.beside(Route::Saved("saves/yard/1.json".into())).see("Best: 120");
}

fn levels(window: &Window) -> Vec<Data> {
    let mut memory = memory::load(&window.workspace, "hacking");
    serde_json::from_value(memory.remove("my levels").unwrap_or(json!([]))).unwrap()
}

/// Draws a level of one cell. The editor's Save comes after the top bar's, so it is the one found.
fn make_level(window: &mut Window, x: i64) {
    window.click("Make a level").click_cell(x, 30).click("Save").see("It is in the menu now");
    window.click("Menu").see("Make a level");
}

fn hacking() -> Window {
    Window::at(Route::Mode("hacking".into()))
}

#[test]
fn two_windows_that_each_save_a_level_keep_and_show_both() {
    let mut first = hacking();
    let mut second = first.beside(Route::Mode("hacking".into()));
    for (window, x) in [(&mut first, 10), (&mut second, 20)] {
        window.click("Make a level").see("My level 1").click_cell(x, 30);
    }
    for window in [&mut first, &mut second] {
        window.frames(2).click("Save").click("Menu");
    }
    first.see("My level 1").see("My level 2");
    assert_eq!(levels(&first).len(), 2);
}

#[test]
fn a_save_with_the_first_releases_editor_cannot_replace_newer_levels() {
    // That editor knew a level by its title alone, and this save is about to make "My level 1".
    let save = Recording::read(include_bytes!("../../../../samples/release-1/saves/hacking.json"));
    let mut old = Session::start(save.unwrap().scripts.unwrap(), 1, Memory::new()).unwrap();
    old.send(Input::Action("new".into()));

    let mut window = hacking();
    window.workspace.write("saves/hacking/1.json", &old.recording().to_json()).unwrap();
    make_level(&mut window, 10);
    make_level(&mut window, 20);
    let before = levels(&window);
    let mut resumed = window.beside(Route::Saved("saves/hacking/1.json".into()));
    resumed.see("runs older scripts").click_cell(30, 30).click("Save").click("Menu");
    assert_eq!((&levels(&window)[..2], levels(&window).len()), (&before[..], 3));
    resumed.click("Use today's scripts").see("My level 2");
    window.beside(Route::Saved("saves/hacking/1.json".into())).click("New game").see("My level 2");
}

#[test]
fn menu_in_the_level_editor_asks_before_it_drops_a_drawing() {
    let mut window = hacking();
    window.click("Make a level").click("Menu").click("Make a level").click_cell(10, 30);
    window
        .click("Menu")
        .click("Menu")
        .see("Save this level?")
        .click("Stay here")
        .see("population 1");
    window.click("Test").click("Begin").click("Step").see("population 0").click("Menu");
    window.click("Save and leave").see("Make a level");
    assert!(levels(&window)[0]["rows"][30].as_str().unwrap().contains('D'));
    window.click("Make a level").click_cell(5, 5).click("Menu").click("Leave without saving");
    assert_eq!(levels(window.see("Make a level")).len(), 1);
}
