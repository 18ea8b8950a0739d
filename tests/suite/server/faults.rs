//! The server is killed, or its disk is full.

use std::sync::mpsc;

use lifelab::classroom::{Content, HandIn};
use lifelab::remote::api::RefusalKind;
use lifelab::remote::api::work::Save;
use lifelab::server::store::Store;
use lifelab::workspace::Workspace;

use super::process::Process;
use super::{School, save};
use crate::common::Desk;

const FILES: [&str; 2] = ["bots/one.rhai", "bots/two.rhai"];

/// A save in which both files have this number.
fn numbered(workspace: &Workspace, number: u64) -> Save {
    FILES.iter().for_each(|file| workspace.write(file, &number.to_string()).unwrap());
    Save { work: HandIn::collect(workspace, "Ada").unwrap().0, ..Save::default() }
}

/// Two new files, which take several of the database's pages.
fn pair(number: u64) -> [(String, Content); 2] {
    let text = || Content::Text(format!("{number:5}").repeat(1_000));
    ["a", "b"].map(|side| (format!("patterns/{number}{side}"), text()))
}

#[test]
fn two_hundred_kills_while_it_saves_lose_nothing_that_was_confirmed() {
    let desk = Desk::new();
    let made = Store::open(&desk.path("data")).unwrap().add_class("7b", &["Ada".into()]);
    let card = made.unwrap().2.remove(0).card;
    let (mut confirmed, mut since, mut cut_short) = (Vec::new(), 0, 0);
    for round in 0..200 {
        let server = Process::start(&desk, &[]);
        let (student, (confirm, confirmations)) = (server.client(&card), mpsc::channel());
        let saver = std::thread::spawn(move || {
            for number in (0..3).map(|place| u64::from(round) * 3 + place) {
                let work = HandIn { files: pair(number).into(), ..HandIn::default() };
                let start = std::time::Instant::now();
                let Ok(reply) = student.wait(&Save { since, work, status: None }) else { break };
                since = reply.revision;
                confirm.send((number, start.elapsed())).unwrap();
            }
            since
        });
        // The kills are spread over the time that a save takes.
        let (first, duration) = confirmations.recv().unwrap();
        std::thread::sleep(duration * (round % 20) / 20);
        drop(server);
        since = saver.join().unwrap();
        let later: Vec<u64> = confirmations.iter().map(|(number, _)| number).collect();
        cut_short += usize::from(later.len() < 2);
        confirmed.extend(later.into_iter().chain([first]));
    }
    let server = Process::start(&desk, &[]);
    let stored = server.client(&card).wait(&Save::default()).unwrap().work.files;
    for number in 0..600 {
        let [a, b] = pair(number).map(|(path, text)| stored.get(&path) == Some(&text));
        assert!(a == b && (a || !confirmed.contains(&number)), "save {number}");
    }
    assert!(cut_short > 0);
    let database = rusqlite::Connection::open(desk.path("data").join(Store::FILE)).unwrap();
    let verdict = database.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0));
    assert_eq!(verdict.unwrap(), "ok");
}

#[test]
fn a_full_disk_shows_on_both_sides_and_saving_resumes() {
    let (school, home) = (School::new(&["Ada"]), Workspace::in_memory());
    let stored = || school.student(0).wait(&Save::default()).unwrap().work.text(FILES[0]).unwrap();
    school.student(0).wait(&numbered(&home, 1)).unwrap();
    school.fill_disk();
    let error = school.student(0).wait(&numbered(&home, 2)).unwrap_err();
    assert!(error.kind() == Some(RefusalKind::Storage) && error.is_passing());
    assert!(error.to_string().contains("disk is full"), "{error}");
    assert_eq!(stored(), "1");
    assert_eq!(school.overview().storage_problem, Some(error.to_string()));

    school.free_disk();
    save(&school.student(0), &home);
    assert_eq!((stored().as_str(), school.overview().storage_problem), ("2", None));
}

#[test]
fn data_of_a_newer_version_is_refused_by_name_and_left_alone() {
    let desk = Desk::new();
    drop(Store::open(&desk.path("data")).unwrap());
    let file = desk.path("data").join(Store::FILE);
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = std::fs::read(&file).unwrap();
    let ran = desk.run(&["serve", "--data", "data", "--listen", "127.0.0.1:0"]).exits(2);
    ran.says(Store::FILE).says("newer lifelab (file version 99)");
    desk.run(&["doctor"]).exits(1).says("newer lifelab (file version 99)");
    assert_eq!(std::fs::read(&file).unwrap(), before);
}
