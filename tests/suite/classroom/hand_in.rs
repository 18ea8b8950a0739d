//! A student's work as one file, and back.

use lifelab::classroom::HandIn;
use lifelab::lesson::{Lesson, Progress};
use lifelab::workspace::Workspace;
use serde_json::json;

use crate::common::{Desk, repository};
use crate::lesson::{COUNT, Garden, PLANT, assert_has};

impl Garden {
    pub fn hand_in(&self, name: &str) -> HandIn {
        HandIn::collect(&self.workspace, name).unwrap().0
    }

    pub fn answer(&self, prediction: &str) -> &Self {
        let step = self.lesson().steps.remove(0);
        let answer =
            |progress: &mut Progress| progress.of_mut(&step).prediction = prediction.into();
        Progress::update(&self.workspace, "garden", answer).unwrap();
        self
    }
}

#[test]
fn all_work_travels_and_settings_do_not() {
    let garden = Garden::new();
    let own = ["bots/b.rhai", "modes/m/game.rhai", "saves/s.json", "garden/journal.json"];
    let private = ["class.json", "settings.json", "lessons/link.json", "exports/old.lifelab"];
    for path in own.iter().chain(&private) {
        garden.write(path, &format!("text of {path}"));
    }
    garden
        .solve()
        .answer("It turns.")
        .workspace
        .write_bytes("patterns/p.gz", &[0x1f, 0x8b, 0xff])
        .unwrap();
    let file = garden.hand_in("  Zoë\nExample ").to_json();
    assert!(private.iter().all(|path| !file.contains(path)));

    let (hand_in, home) = (HandIn::from_bytes(file.as_bytes()).unwrap(), Workspace::in_memory());
    assert_eq!(
        (hand_in.name.as_str(), hand_in.file_name().as_str()),
        ("Zoë Example", "Zoë-Example.lifelab")
    );
    hand_in.import(&home).unwrap();
    for path in own.into_iter().chain([PLANT, COUNT, "patterns/p.gz", "garden/progress.json"]) {
        assert_eq!(home.read_bytes(path), garden.workspace.read_bytes(path), "{path}");
    }
    assert!(Lesson::load(&home, "garden").is_ok());
}

#[test]
fn a_hand_in_with_a_path_that_does_not_belong_imports_nothing() {
    let paths =
        ["../x.rhai", "/tmp/x.rhai", "a/../../x.rhai", "a\\..\\x.rhai", "C:/x.rhai", "class.json"];
    for path in paths.into_iter().chain([".lifelab/x.rhai", "garden/run.sh", "lessons/link.json"]) {
        let file = json!({ "version": 1, "name": "A", "files": { "bots/a.rhai": "", path: "x" } });
        let (hand_in, workspace) =
            (HandIn::from_bytes(file.to_string().as_bytes()).unwrap(), Workspace::in_memory());
        assert_has(&hand_in.import(&workspace).unwrap_err().to_string(), "Nothing was imported");
        assert_eq!(workspace.list(""), [""; 0], "{path}");
    }
}

#[test]
fn a_huge_file_is_left_out_and_named() {
    let garden = Garden::new();
    garden.write("patterns/huge.rle", &"o".repeat(HandIn::MAX_BYTES as usize + 1));
    let (hand_in, left_out) = HandIn::collect(&garden.workspace, "A").unwrap();
    assert!(hand_in.text(PLANT).is_some());
    assert_has(&left_out.concat(), "patterns/huge.rle");
}

#[test]
fn a_hand_in_of_the_first_release_opens() {
    let hand_in =
        HandIn::from_bytes(&std::fs::read(repository("tests/samples/work.lifelab")).unwrap())
            .unwrap();
    let workspace = Workspace::in_memory();
    hand_in.import(&workspace).unwrap();
    assert_has(
        &workspace.read("cell-defense/06_move_enemies.rhai").unwrap().unwrap(),
        "move_enemy",
    );
    assert_eq!(workspace.read_bytes("patterns/packed.rle.gz").unwrap().unwrap(), [0x1f, 0x8b]);
    assert_eq!(
        Progress::load(&workspace, "cell-defense").unwrap().steps["06-move-enemies"].hints,
        1
    );
}

#[test]
fn the_commands_carry_work_to_another_workspace() {
    let desk = Desk::new();
    desk.run(&["hand-in", "--name", "A"]).exits(2).says("no work to hand in");
    Garden::on(&desk).solve();
    desk.run(&["hand-in"]).exits(2).says("--name");
    desk.run(&["hand-in", "--name", "Student A", "--output", "a.lifelab"]).exits(0);
    let at_home = |more: &[&str]| desk.run(&[&["--workspace", "home"], more].concat());
    at_home(&["import", "a.lifelab"]).exits(0).says("Imported");
    at_home(&["check", "--lesson", "garden"]).exits(0);
    desk.write(&format!("home/{PLANT}"), "// newer");
    at_home(&["import", "a.lifelab"]).exits(0).says("What was newer here has stayed");
    desk.write(&format!("work/{PLANT}"), "// meanwhile");
    desk.run(&["hand-in", "--output", "a.lifelab"]).exits(0);
    at_home(&["import", "a.lifelab"]).exits(0).says("Kept your own").says("--replace");
    at_home(&["import", "a.lifelab", "--replace"]).exits(0).says("Took the imported");
    at_home(&["import", "gone.lifelab"]).exits(2).says("gone.lifelab");
    desk.write("newer.lifelab", r#"{"version": 3}"#);
    at_home(&["import", "newer.lifelab"]).exits(2).says("newer lifelab");
}
