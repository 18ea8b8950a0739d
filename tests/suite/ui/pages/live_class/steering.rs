//! The class's settings and its roster.

use egui::{Key, Modifiers};
use lifelab::classroom::ClassSettings;
use lifelab::remote::api::RefusalKind;
use lifelab::remote::api::class::{FetchSettings, Identify, NewsFeed};
use lifelab::workspace::Workspace;

use super::{signed_in, signed_in_with};
use crate::server::{School, refusal, value_of};
use crate::ui::window::Window;

fn workspace_with(settings: ClassSettings) -> Workspace {
    let workspace = Workspace::in_memory();
    settings.save(&workspace).unwrap();
    workspace
}

#[test]
fn settings_start_from_the_teachers_own_and_a_second_device_leaves_them_alone() {
    let school = School::new(&["Mia"]);
    let served = || school.student(0).wait(&FetchSettings {}).unwrap().unwrap_or_default();
    let own = ClassSettings { hide_games: true, lesson: "mine".into(), ..ClassSettings::default() };
    let workspace = workspace_with(own.clone());
    let template = Workspace::on_disk(crate::common::repository("src/lesson/template/files"));
    for path in template.list("") {
        let text = template.read(&path).unwrap().unwrap();
        workspace.write(&format!("lessons/mine/{path}"), &text).unwrap();
    }
    let mut laptop = signed_in_with(&school, workspace, Window::LAPTOP);
    laptop.until("the first settings", |_| served().hide_games);
    assert!(served().lessons["mine"].contains_key("lesson.json"));

    let mut phone =
        signed_in_with(&school, workspace_with(ClassSettings::default()), Window::PHONE);
    phone
        .click("Part of the view")
        .click("Class settings")
        .see("The class has these settings")
        .assert_fits();
    assert_eq!(school.overview().settings_revision, 1);
    phone.click("Hide the solutions").until("the change", |_| served().hide_solutions);
    assert!(served().hide_games && served().lessons.contains_key("mine"));

    // A route without steps is held back, and the reason is told.
    phone.click("Step 1").click("Step 2").see("has no steps").click("Take the change back");
    phone.see("The class has these settings");
    assert!(served().check(&Workspace::in_memory()).is_ok());
    assert_eq!(ClassSettings::load(&laptop.workspace).unwrap(), own);

    let is_paused = || value_of(&school.student(0), NewsFeed {}).is_paused;
    laptop.click("Eyes to the front").until("the pause", |_| is_paused());
    phone.click("Let them go on").until("its end", |_| !is_paused());
}

#[test]
fn the_roster_is_typed_read_printed_renamed_and_cut() {
    let school = School::new(&["Mia"]);
    let mut window = signed_in(&school, Window::LAPTOP);
    window.click("Students").focus("A name a line").type_text("Tom").click("Add to the list");
    window.see("Rename Tom").drop_file("list.xlsx", "PK").see("not a list of names");
    window
        .drop_file("list.txt", b"J\xfcrgen M\xfcller\nMia\n".as_slice())
        .see("Rename Jürgen Müller");

    window.click("Rename Tom").keys(Modifiers::COMMAND, Key::A).type_text("mia").click("Save");
    window.see("on the list already").type_text(" <b>").click("Save").see("Rename mia <b>");
    window.click("Print 2 new cards").until("the page", |it| !it.saved_files().is_empty());
    let page = String::from_utf8(window.saved_files().remove(0).bytes).unwrap();
    assert!(page.contains("mia &lt;b&gt;") && page.contains("Jürgen Müller"), "{page}");

    window.click("New card for Mia").see("Print this card");
    assert_eq!(refusal(school.student(0).wait(&Identify {})), RefusalKind::UnknownCard);
    let is_card = |text: &String| text.split(' ').count() == 6 && *text == text.to_lowercase();
    let card = window.texts().into_iter().find(is_card).unwrap();
    assert_eq!(school.client(&card).wait(&Identify {}).unwrap().student.unwrap(), "Mia");

    window.click("Close").click("Remove mia <b>").see("cannot be undone");
    assert_eq!(school.overview().tiles.len(), 3);
    window.click("Remove for good").see_no("Rename mia <b>").see("Print 2 new cards");
    assert_eq!(school.overview().tiles.len(), 2);
}
