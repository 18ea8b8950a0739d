//! The teacher's key on a device.

use egui::{Key, Modifiers};
use lifelab::live::class::TeacherKey;
use lifelab::remote::api::RefusalKind;
use lifelab::remote::api::class::Identify;
use lifelab::remote::api::roster::{ReplaceKey, key_link};
use lifelab::ui::{Route, Start};
use lifelab::workspace::Workspace;

use super::signed_in;
use crate::common::repository;
use crate::server::{School, refusal};
use crate::ui::window::Window;

#[test]
fn a_link_signs_in_until_signing_out_and_its_key_leaves_the_address() {
    let (school, workspace) = (School::new(&["Mia"]), Workspace::in_memory());
    let in_browser = |route| {
        let start = Start { route, link_base: Some(school.url() + "/"), ..Window::start() };
        Window::started(workspace.clone(), start, Window::PHONE)
    };
    let route = Route::from_link(&key_link(&school.url(), &school.key)).unwrap();
    assert_eq!(route.link(), "#teach");
    assert_eq!(in_browser(route).see("Mia").route(), &Route::Teach(None));
    let mut reloaded = in_browser(Route::from_link("#teach").unwrap());
    reloaded.see("Mia").click("More for this class").click("Sign out").see("Teacher's key");
    assert!(!workspace.exists(TeacherKey::FILE));
}

#[test]
fn a_card_or_a_wrong_key_is_refused_and_not_kept() {
    let school = School::new(&["Mia"]);
    let mut window = Window::at(Route::Teacher);
    window.click("Open your class").focus("Address of the server").type_text(&school.url());
    let try_key = |window: &mut Window, key: &str| {
        window
            .focus("Teacher's key")
            .keys(Modifiers::COMMAND, Key::A)
            .type_text(key)
            .click("Sign in");
    };
    for (key, answer) in [("no such key", "does not know"), (&school.cards[0], "a student's card")]
    {
        try_key(&mut window, key);
        assert!(!window.see(answer).workspace.exists(TeacherKey::FILE));
    }
    try_key(&mut window, &school.key);
    window.see("Mia");
}

#[test]
fn a_key_for_another_device_keeps_this_one_signed_in_until_it_is_replaced_elsewhere() {
    let school = School::new(&["Mia"]);
    let mut window = signed_in(&school, Window::LAPTOP);
    window.click("More for this class").click("Open on another device").see("projector off");
    window.click("Show the key").see("QR code");
    let key = TeacherKey::load(&window.workspace).unwrap().unwrap().key;
    assert!(window.shows(&key));
    assert_eq!(refusal(school.teacher().wait(&Identify {})), RefusalKind::UnknownCard);
    window.click("Close").click("Eyes to the front").see("screens are paused");
    school.client(&key).wait(&ReplaceKey {}).unwrap();
    window.see("it has been replaced").click("Sign out").see("Teacher's key");
}

#[test]
fn a_stored_key_of_version_1_opens() {
    let samples = Workspace::on_disk(repository("tests/samples"));
    let stored: TeacherKey = samples.read_json("teacher-key-v1.json").unwrap().unwrap();
    assert_eq!(
        (&*stored.url, &*stored.key),
        ("https://school.example", "a key that opens nothing")
    );
}
