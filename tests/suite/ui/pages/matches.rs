//! The lobby, a match on the screen, and taking the seats alone.

use egui::Vec2;
use lifelab::classroom::Membership;
use lifelab::game::Input;
use lifelab::remote::api::matches::{AcceptMatch, LobbyFeed, Rematch};
use lifelab::ui::Route;
use lifelab::workspace::Workspace;

use crate::server::matches::{hide_and_seek, send, show_in_gallery};
use crate::server::{School, value_of};
use crate::ui::window::Window;

fn with_the_mode() -> Workspace {
    let workspace = Workspace::in_memory();
    for (path, text) in hide_and_seek().files {
        workspace.write(&format!("modes/hide-and-seek/{path}"), &text).unwrap();
    }
    workspace
}

fn device(school: &School, workspace: Workspace, size: Vec2) -> Window {
    let (url, card) = (school.url(), school.cards[0].clone());
    Membership { url, card, class: "7b".into() }.save(&workspace).unwrap();
    Window::with(workspace, Route::Home, size)
}

#[test]
fn a_student_offers_their_own_mode_changes_device_wins_and_keeps_the_match() {
    let school = School::new(&["Ann", "Ben"]);
    let (mut laptop, ben) = (device(&school, with_the_mode(), Window::LAPTOP), school.student(1));
    laptop.click("Play across the class").click("Hide and seek").click("Offer the match");
    laptop.see("Blue: free");
    let id = value_of(&ben, LobbyFeed {}).matches[0].id;
    ben.wait(&AcceptMatch { id }).unwrap();
    laptop.see("Ben (Blue): not connected").see("Click a cell to hide your treasure");
    send(&ben, id, &[Input::Click(1, 1)]).unwrap();
    laptop.see("Ben (Blue): connected").click_cell(3, 2).see("Red digs").lacks("Why?");
    drop(laptop);

    let mut phone = device(&school, Workspace::in_memory(), Window::PHONE);
    phone.click("Play across the class").see("Red digs").assert_fits();
    assert_eq!(*phone.route(), Route::Match(id));
    phone.click_cell(1, 1).see("You have won.").assert_fits();
    phone.click("Keep the recording").see("Saved as");
    assert!(phone.workspace.exists("saves/hide-and-seek/1.json"));
    ben.wait(&Rematch { id }).unwrap();
    phone.click("Accept the rematch").see("Ann (Blue): you");
    phone.click("Resign").click("Yes, resign").see("You have resigned.");
    phone.click("All matches").see("Finished matches").assert_fits();
    phone.click("Watch the recording").see("Spectator");
}

#[test]
fn a_mode_of_the_gallery_is_offered_to_one_classmate_and_shows_its_error() {
    let school = School::new(&["Ann", "Ben"]);
    let (mut broken, ben) = (hide_and_seek(), school.student(1));
    broken.files.insert("start.rhai".into(), "fn on_start(game) { game.tresures; }".into());
    show_in_gallery(&ben, &broken);
    let mut window = device(&school, Workspace::in_memory(), Window::LAPTOP);
    window.click("Play across the class").click("Treasure (gallery)");
    window.see("Nobody has offered").click("Against").click("Ben").click("Offer the match");
    window.see("Ben (Blue): invited");
    ben.wait(&AcceptMatch { id: value_of(&ben, LobbyFeed {}).matches[0].id }).unwrap();
    window.see("The game has no field").see("because a script has an error");
}

#[test]
fn without_a_class_the_seats_are_taken_in_turn() {
    let route = Route::Mode("hide-and-seek".into());
    let mut window = Window::with(with_the_mode(), route, Window::LAPTOP);
    window.see("Click a cell to hide").lacks("Play across the class").click_cell(3, 2);
    window.click("Blue").frames(3).click_cell(1, 1).see("Red digs");
    window.click_cell(3, 2).see("It is not your turn.");
    window.click("Spectator").see_no("It is not your turn.").click_cell(1, 1);
    window.click("Red").frames(3).click_cell(1, 1).see("Red has found the treasure");

    let mut window = Window::at(Route::Mode("conquest".into()));
    window.see("Guided first game").lacks("Spectator");
    window.click("More").click("Try a match alone: In turns").see("Blue, click up to three");
    window.click("Done").see("Blue: Ready").click("Orange").see("Orange, click up to three");
}
