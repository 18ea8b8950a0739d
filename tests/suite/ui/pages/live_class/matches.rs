//! The class's matches in the teacher's view and on the projector.

use lifelab::remote::api::matches::AcceptMatch;

use super::signed_in;
use crate::server::School;
use crate::server::matches::hide_and_seek;
use crate::ui::window::Window;

#[test]
fn the_teacher_shows_a_match_without_names_ends_it_and_saves_it() {
    let school = School::new(&["Ann", "Ben"]);
    let mut window = signed_in(&school, Window::LAPTOP);
    window.click("Matches").see("Nobody has offered a match yet.");
    let id = school.student(0).wait(&hide_and_seek()).unwrap();
    school.student(1).wait(&AcceptMatch { id }).unwrap();
    window.see("Ben (Blue)").click("Watch").see("Click a cell to hide your treasure");
    assert!(window.shows("Red: not connected") && !window.shows("Ann") && !window.shows("Ben"));
    window.click("Show names").see("Ann (Red)");
    window.click("End this match").see("The teacher has ended the match.").click("Save as a file");
    window.until("the file", |window| window.saved_files().len() == 1);
    assert_eq!(window.saved_files()[0].name, "hide-and-seek-match.json");
    window.click("To the teacher's view").see("Finished matches");
}
