//! A student's window in a class with a server.

use egui::{Key, Vec2, ViewportCommand, ViewportEvent, ViewportId};
use lifelab::classroom::{ClassSettings, Membership, RouteSetting, people};
use lifelab::lesson::{MAIN_LESSON, Progress};
use lifelab::remote::api::class::{LowerHand, Pause, SetSettings};
use lifelab::remote::api::door::{Admit, SetDoor, TurnAway};
use lifelab::remote::api::roster::{RenameStudent, ReplaceCard, card_link, door_link};
use lifelab::remote::api::work::Obstacle;
use lifelab::server::{Config, Server};
use lifelab::ui::{Route, Start};
use lifelab::workspace::Workspace;
use lifelab::workspace::people::find;

use super::Window;
use crate::remote::{NO_SERVER, stored};
use crate::server::{School, save};

const FILE: &str = "cell-defense/00_warm_up.rhai";

/// The desktop app at its start.
fn desktop(machine: &Workspace, route: Route) -> Window {
    let start = Start { route, knows_person: false, ..Window::start() };
    Window::started(machine.clone(), start, Window::LAPTOP)
}

/// The page that the school serves, opened with a link.
fn page(school: &School, machine: &Workspace, link: &str, size: Vec2) -> Window {
    let start = Start {
        route: Route::from_link(link).unwrap_or_default(),
        knows_person: false,
        link_base: Some(school.url() + "/"),
        server: Some(school.url()),
        ..Window::start()
    };
    Window::started(machine.clone(), start, size)
}

fn with_card(school: &School, machine: &Workspace, student: usize) -> Window {
    page(school, machine, &card_link(&school.url(), &school.cards[student]), Window::LAPTOP)
}

/// The first student in step 0.
fn in_class(school: &School) -> Window {
    let mut window = with_card(school, &Workspace::in_memory(), 0);
    window.see("fn count_neighbours").see("On the server");
    window
}

fn work_of(name: &str, text: &str) -> Workspace {
    let machine = Workspace::in_memory();
    people::admit(&machine, name).ok();
    machine.write(FILE, text).unwrap();
    machine
}

impl Window {
    #[track_caller]
    fn sends(&mut self, school: &School, student: usize, text: &str) -> &mut Self {
        self.until(text, |_| stored(school, student, FILE).as_deref() == Some(text))
    }

    fn is_held_open(&mut self) -> bool {
        let viewport = self.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        viewport.events.push(ViewportEvent::Close);
        self.frames(1).commands().contains(&ViewportCommand::CancelClose)
    }
}

#[test]
fn a_new_student_is_let_in_keeps_their_card_and_finds_their_work_on_a_wiped_machine() {
    let mut school = School::new(&[]);
    school.teacher().wait(&SetDoor { is_open: true }).unwrap();
    let link = door_link(&school.url(), &school.overview().door.unwrap());
    let mut window = page(&school, &Workspace::in_memory(), &link, Window::PHONE);
    window.see("Your teacher sees").focus("Your name").type_text("Ada").key(Key::Enter);
    window.see("Wait until your teacher");
    school.teacher().wait(&TurnAway { visitor: school.overview().visitors[0].number }).unwrap();
    window.see("You were not let in").click("Ask to be let in").see("Wait until your teacher");
    let visitor = school.overview().visitors[0].number;
    assert!(window.texts().contains(&visitor.to_string()));
    school.teacher().wait(&Admit { visitor, student: None }).unwrap();
    window.click("Save my card").assert_fits().click("I have written it down");
    window.see("On the server").assert_fits().click("Code").rewrite("// by Ada");
    school.ids.push(school.overview().tiles[0].student);
    window.sends(&school, 0, "// by Ada");

    let file = String::from_utf8(window.saved_files()[0].bytes.to_vec()).unwrap();
    let link = file.lines().find(|line| line.contains("#card/")).unwrap();
    let mut next_week = page(&school, &Workspace::in_memory(), link, Window::LAPTOP);
    assert_eq!(Route::from_link(link).unwrap().link(), "#join");
    next_week.see("Working as Ada").see("// by Ada");
}

#[test]
fn the_desktop_takes_an_address_and_a_card_and_keeps_the_card_when_the_address_changes() {
    let mut school = School::new(&["Ada"]);
    let mut window = desktop(&Workspace::in_memory(), Route::Home);
    window.click("Join a class").focus("Address").type_text("my card").key(Key::Enter);
    window.see("That is no address").keys(egui::Modifiers::COMMAND, Key::A);
    window.type_text(school.url().trim_start_matches("http://")).key(Key::Enter);
    window.click("I have a card").focus("The words on your card").type_text("x").key(Key::Enter);
    window.see("does not know this card").keys(egui::Modifiers::COMMAND, Key::A);
    window.type_text(&school.cards[0]).key(Key::Enter).see("fn count_neighbours");

    drop(school.server);
    school.server = Server::start(Config::new(school.data.path().into())).unwrap();
    window.see("No connection").rewrite("// offline").file_says(FILE, "// offline");
    assert!(window.frames(2).is_held_open());
    window.see("Is your work on the server?").click("Save a hand-in").click("Save the file");
    window.click("No connection").click("Another address or card").focus("Address");
    window.keys(egui::Modifiers::COMMAND, Key::A).type_text(&school.url()).key(Key::Enter);
    window.click("Go on as Ada").sends(&school, 0, "// offline");
}

#[test]
fn closing_first_sends_the_last_keys() {
    let school = School::new(&["Ada"]);
    let mut window = in_class(&school);
    assert!(window.rewrite("// last").is_held_open());
    window.until("the window to close", |it| {
        it.commands().contains(&ViewportCommand::Close) || it.shows("All your work is on")
    });
    assert_eq!(stored(&school, 0, FILE).unwrap(), "// last");
}

#[test]
fn the_second_student_on_a_machine_is_asked_and_gets_nothing_of_the_first() {
    let school = School::new(&["Ada", "Ben"]);
    let machine = work_of("Ada", "// by Ada");
    let card = school.cards[0].clone();
    Membership { url: school.url(), card, class: "7b".into() }.save(&machine).unwrap();
    page(&school, &machine, "", Window::LAPTOP).see("Go on as Ada, or someone else?").pass(1.0);
    let mut window = with_card(&school, &machine, 1);
    window.see("Working as Ben").see("fn count_neighbours").rewrite("// by Ben");
    window.sends(&school, 1, "// by Ben");
    assert!(!school.overview().tiles[0].is_online);

    window.rewrite("// Ben's last").click("Working as").click("Someone else").click("Ada");
    window.see("// by Ada").sends(&school, 0, "// by Ada").sends(&school, 1, "// Ben's last");
}

#[test]
fn work_without_a_name_or_from_another_class_joins_only_when_asked_to() {
    let (school, other) = (School::new(&["Ada"]), School::new(&["Ada"]));
    let machine = work_of("", "// found");
    let mut window = with_card(&school, &machine, 0);
    window.see("work without a name").click("Both are mine").sends(&school, 0, "// found");

    let mut window = with_card(&other, &machine, 0);
    window.see("in the class 7b at").click("Keep them apart").see("Working as Ada (7b)");
    window.see("fn count_neighbours").rewrite("// namesake").sends(&other, 0, "// namesake");
    with_card(&other, &machine, 0).see("// namesake");
    with_card(&school, &machine, 0).see("// found");
}

#[test]
fn leaving_needs_no_file_and_takes_the_card_along() {
    let school = School::new(&["Ada"]);
    let mut window = in_class(&school);
    window.rewrite("// by Ada").click("Working as").click("Leave this computer");
    window.click("Remove my work from this computer").see("Who is working?");
    assert_eq!(stored(&school, 0, FILE).unwrap(), "// by Ada");
    let machine = &window.workspace;
    assert!(!machine.exists(FILE) && find(machine, "Ada").is_none());
    assert_eq!(machine.list(".lifelab").iter().find(|it| it.contains("membership")), None);
}

#[test]
fn after_the_class_has_ended_only_unsent_work_needs_a_file() {
    let school = School::new(&["Ada", "Ben"]);
    let (mut ada, mut ben) = (in_class(&school), with_card(&school, &Workspace::in_memory(), 1));
    ben.see("fn count_neighbours").see("On the server");
    ada.rewrite("// by Ada").sends(&school, 0, "// by Ada");
    ada.click("Working as").click("Leave this computer").see("All your work is on");
    drop(school);
    ada.see("has confirmed all your work").click("Remove my work from this computer");
    assert!(!ada.see("Who is working?").workspace.exists(Membership::FILE));

    ben.see("No connection").rewrite("// by Ben").click("Working as").click("Leave this computer");
    ben.see("First save your work as a file").lacks("Remove my work from this computer");
}

#[test]
fn in_a_class_work_cannot_be_given_another_name() {
    let school = School::new(&["Ada"]);
    let mut window = in_class(&school);
    window.click("Working as").click("Change my name").type_text("m").click("Change it");
    window.see("only the teacher can change a name");
    assert!(find(&window.workspace, "Ada").is_some());
    Membership::end(&window.workspace).unwrap();
    people::rename(&window.workspace, "Adam").unwrap();
}

#[test]
fn the_teacher_sees_the_step_the_error_the_hand_and_the_open_game() {
    let school = School::new(&["Ada"]);
    let (mut window, tile) = (in_class(&school), || school.overview().tiles.remove(0));
    window.until("the checks", |_| tile().status.checks > 0);
    assert_eq!((tile().status.step.as_str(), tile().status.obstacle), ("00-warm-up", None));
    window.rewrite("fn count_neighbours(board, x, y) {");
    window.until("the error", |_| matches!(tile().status.obstacle, Some(Obstacle::Error(_))));

    window.click("Raise my hand").see("Lower my hand");
    assert!(tile().hand_seconds.is_some());
    school.teacher().wait(&LowerHand { student: school.ids[0] }).unwrap();
    window.see("Raise my hand").harness.state_mut().go(Route::Mode("life".into()));
    window.until("the mode", |_| tile().status.mode.is_some());
    assert_eq!(tile().status.step, "00-warm-up");
}

#[test]
fn an_open_window_follows_another_device_the_settings_and_a_new_name() {
    let school = School::new(&["Ada"]);
    let (mut window, teacher) = (in_class(&school), school.teacher());
    let home = work_of("Ada", "// at home");
    save(&school.student(0), &home);
    window.see("// at home").rewrite("// in class").sends(&school, 0, "// in class");
    home.write(FILE, "// at home again").unwrap();
    save(&school.student(0), &home);
    window.see("changed in two places").click("Choose").click("Keep the version here");
    window.sends(&school, 0, "// in class");
    window.until("the choice", |_| {
        school.server.store().changes(school.ids[0], 0).unwrap().work.open_conflicts().is_empty()
    });

    window.harness.state_mut().go(Route::Lesson { name: MAIN_LESSON.into(), step: None });
    teacher.wait(&RenameStudent { student: school.ids[0], name: "Ada L".into() }).unwrap();
    window.see("Working as Ada L").see("// in class");
    let route = Some(RouteSetting::Steps([0].into()));
    let mut settings = ClassSettings { route, ..ClassSettings::default() };
    teacher.wait(&SetSettings { settings: settings.clone() }).unwrap();
    window.until("the route", |it| {
        Progress::load(&it.workspace, MAIN_LESSON).unwrap().steps.values().any(|it| it.off_route)
    });
    window.harness.state_mut().go(Route::Scripts("defense".into()));
    window.see("Show the solutions").lacks("your class has them hidden");
    settings.hide_solutions = true;
    teacher.wait(&SetSettings { settings }).unwrap();
    window.see("your class has them hidden");
}

#[test]
fn a_pause_takes_no_keys_loses_none_and_ends_with_the_server() {
    let school = School::new(&["Ada"]);
    let mut window = in_class(&school);
    window.rewrite("// before");
    school.teacher().wait(&Pause { is_paused: true }).unwrap();
    window.see("Eyes to the front").type_text("typed meanwhile").sends(&school, 0, "// before");
    assert!(!window.shows("// before"));
    drop(school);
    window.see_no("Eyes to the front").see("// before").pass(1.0).file_says(FILE, "// before");
}

#[test]
fn a_full_disk_on_the_server_and_an_ended_card_show_with_a_way_on() {
    let school = School::new(&["Ada"]);
    let mut window = in_class(&school);
    school.fill_disk();
    window.rewrite("// no room").see("The server's disk is full").see("Not sent");
    window.see("Save a hand-in");
    school.free_disk();
    window.see_no("disk is full").sends(&school, 0, "// no room");

    let card = school.teacher().wait(&ReplaceCard { student: school.ids[0] }).unwrap().card;
    window.see("Your card does not work any more").rewrite("// meanwhile").click("Join again");
    window.click("I have a card").focus("The words on your card").type_text(&card).key(Key::Enter);
    window.sends(&school, 0, "// meanwhile").click("On the server").click("Leave the class");
    window.click("Leave it").lacks("On the server").file_says(FILE, "// meanwhile");
}

#[test]
fn a_class_server_offers_joining_first_and_a_static_host_never() {
    let school = School::new(&[]);
    let mut served = page(&school, &Workspace::in_memory(), "", Window::LAPTOP);
    served.see("Who are you?").click("Not now").see("Lesson: Build Cell Defense");
    let start = Start { link_base: Some(NO_SERVER.into()), ..Window::start() };
    let mut window = Window::started(Workspace::in_memory(), start, Window::LAPTOP);
    window.see("Lesson: Build Cell Defense").lacks("Join a class");
}

#[test]
fn the_status_fits_beside_a_games_buttons_on_a_phone() {
    let machine = work_of("Ada Augusta Lovelace", "// a");
    machine.write(Membership::FILE, include_str!("../../samples/membership-v1.json")).unwrap();
    assert_eq!(Membership::load(&machine).unwrap().unwrap().url, NO_SERVER);
    let mut window = Window::with(machine, Route::Mode("conquest".into()), Window::PHONE);
    window.see("No connection").see("More").assert_fits();
    assert!(window.rect("Home").right() <= window.rect("Open the scripts").left());
    window.click("Working as").click("Settings").see("Language");
}
