//! Saving in a process that is killed, or whose disk fills up. The child is this test program,
//! told by a variable to play the other part of the same test.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use lifelab::workspace::{Cause, Document, SaveState, Settings, Workspace};

use super::{texts, window};
use crate::common::Desk;

const CHILD: &str = "CRASH_TEST_WORKSPACE";

fn as_child() -> Option<Workspace> {
    std::env::var_os(CHILD).map(|folder| Workspace::on_disk(folder.into()))
}

fn as_parent<'a>(command: &'a mut Command, test: &str, desk: &Desk) -> &'a mut Command {
    let name = format!("workspace::crashes::{test}");
    command.args(["--exact", &name, "--nocapture"]).env(CHILD, desk.path("work"))
}

fn script(number: u64) -> String {
    format!("// save {number}\n").repeat(300)
}

/// The number of a script, which must be whole.
fn number_of(text: &str) -> u64 {
    let number = text.lines().next().unwrap().strip_prefix("// save ").unwrap().parse().unwrap();
    assert_eq!(text, script(number), "a torn file");
    number
}

/// Ends when the parent stops reading, as printing then fails.
fn save_for_ever(workspace: &Workspace) {
    let mut document = Document::open(workspace, "a.rhai", &script(0)).unwrap();
    for number in number_of(document.text()) + 1.. {
        document.edit(&script(number), 0.0);
        document.save().unwrap();
        Settings::update(workspace, |settings| settings.name = number.to_string()).unwrap();
        println!("\nsaved {number}");
    }
}

#[test]
fn work_survives_200_kills_during_saves() {
    if let Some(workspace) = as_child() {
        return save_for_ever(&workspace);
    }
    let desk = Desk::new();
    let workspace = window(&desk);
    for round in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        as_parent(&mut command, "work_survives_200_kills_during_saves", &desk);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let saved =
            lines.find_map(|line| line.unwrap().strip_prefix("saved ")?.parse::<u64>().ok());
        // Only spreads the kills over the moments of a save; what follows holds at any moment.
        std::thread::sleep(Duration::from_micros(round * 37));
        child.kill().unwrap();
        child.wait().unwrap();

        assert!(number_of(&desk.read("work/a.rhai")) >= saved.unwrap());
        let settings: Settings = workspace.read_json(Settings::FILE).unwrap().unwrap();
        assert!(settings.name.parse::<u64>().unwrap() >= saved.unwrap());
    }
    assert_eq!(workspace.list(""), ["a.rhai", Settings::FILE]);
    let history = Document::open(&workspace, "a.rhai", "").unwrap().history();
    assert!(texts(&history).iter().map(|text| number_of(text)).max() >= Some(200));
}

/// A limit on file size makes the system refuse a write halfway, as a full disk does.
#[cfg(unix)]
#[test]
fn work_survives_a_disk_that_fills_up_halfway() {
    if let Some(workspace) = as_child() {
        let workspace = workspace.holding_unsaved();
        let mut document = Document::open(&workspace, "a.rhai", "").unwrap();
        document.edit(&script(1), 0.0);
        document.tick(9.0);
        assert!(matches!(document.state(), SaveState::Failed(it) if it.cause == Cause::DiskFull));
        return println!("{}", workspace.save_problem().unwrap());
    }
    let desk = Desk::new();
    desk.write("work/a.rhai", "old");
    let mut command = Command::new("/bin/sh");
    command.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$@\""]);
    command.arg(std::env::current_exe().unwrap());
    let test = "work_survives_a_disk_that_fills_up_halfway";
    let output = as_parent(&mut command, test, &desk).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("disk is full"), "{output:?}");
    assert_eq!(desk.read("work/a.rhai"), "old");
    assert_eq!(std::fs::read_dir(desk.path("work")).unwrap().count(), 2, "a half file is left");
}
