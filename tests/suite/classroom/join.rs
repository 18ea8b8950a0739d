//! Joining two copies of one student's work.

use lifelab::classroom::lessons;
use lifelab::classroom::{ClassSettings, Conflict, HandIn, Imported, SetAside};
use lifelab::lesson::{Journal, JournalEntry, Lesson, Progress, StepProgress};
use lifelab::mode::memory;
use lifelab::workspace::{History, Workspace};
use serde_json::{Value, json};

use crate::common::Desk;
use crate::lesson::{COUNT, Garden, PLANT, assert_has};

/// Carries the work over as a file.
pub fn carry(from: &Workspace, to: &Workspace) -> Imported {
    let file = HandIn::collect(from, "A").unwrap().0.to_json();
    HandIn::from_bytes(file.as_bytes()).unwrap().import(to).unwrap()
}

/// A student's work at school, and the copy that they have taken home.
fn school_and_home(prepare: impl FnOnce(&Garden) -> &Garden) -> (Garden, Garden) {
    let (school, home) = (Garden::new(), Garden { workspace: Workspace::in_memory() });
    prepare(school.write(PLANT, "// plant").write(COUNT, "// count"));
    carry(&school.workspace, &home.workspace);
    (school, home)
}

impl Garden {
    fn note(&self, change: impl FnOnce(&mut StepProgress)) -> &Self {
        let step = self.lesson().steps.remove(0);
        Progress::update(&self.workspace, "garden", |it| change(it.of_mut(&step))).unwrap();
        self
    }

    fn noted(&self) -> StepProgress {
        Progress::load(&self.workspace, "garden").unwrap().of(&self.lesson().steps[0]).clone()
    }

    fn remember(&self, name: &str, value: Value) -> &Self {
        memory::store(&self.workspace, "m", [(name.into(), value)].into()).unwrap();
        self
    }

    fn ask(&self, asked: u64, question: &str) -> &Self {
        let entry = JournalEntry { asked, question: question.into(), ..JournalEntry::default() };
        Journal::update(&self.workspace, "garden", |it| it.entries.push(entry)).unwrap();
        self
    }

    fn texts_in(&self, folder: &str) -> Vec<String> {
        let mut texts: Vec<_> =
            self.workspace.list(folder).iter().map(|it| self.read(it)).collect();
        texts.sort();
        texts
    }

    /// Asserts that nothing has to be chosen.
    #[track_caller]
    fn takes_from(&self, other: &Garden) -> Imported {
        let imported = carry(&other.workspace, &self.workspace);
        assert_eq!(imported.conflicts, []);
        imported
    }
}

#[test]
fn changes_to_different_files_meet_without_a_question() {
    let (school, home) = school_and_home(|it| it);
    home.write(PLANT, "// at home").ask(2, "At home?");
    school.write(COUNT, "// at school").ask(3, "At school?");
    let imported = school.takes_from(&home);
    assert_eq!((imported.taken, imported.kept), (vec![PLANT.to_owned()], vec![COUNT.to_owned()]));
    home.takes_from(&school);
    for place in [&school, &home] {
        assert_eq!([place.read(PLANT), place.read(COUNT)], ["// at home", "// at school"]);
        let journal = Journal::load(&place.workspace, "garden").unwrap();
        let questions: Vec<_> = journal.entries.iter().map(|it| &it.question).collect();
        assert_eq!(questions, ["At home?", "At school?"]);
        assert_eq!(SetAside::all(&place.workspace), []);
    }
    let history = History::of(&school.workspace, PLANT);
    assert_eq!(history.text(&history.versions()[0]).unwrap(), "// plant");
}

#[test]
fn an_answer_and_a_step_handed_back_follow_the_newer_side() {
    let (school, home) = school_and_home(|it| it.answer("It turns.").note(|it| it.borrow(true)));
    let old = school.hand_in("A");
    home.answer("It stays.").note(|it| it.borrow(false)).note(|it| it.hints = 2);
    school.takes_from(&home);
    old.import(&school.workspace).unwrap();
    let done = school.noted();
    assert_eq!((done.prediction.as_str(), done.borrowed, done.hints), ("It stays.", false, 2));
    home.note(|it| it.borrow(true));
    school.takes_from(&home);
    assert!(school.noted().borrowed);
}

#[test]
fn a_true_conflict_keeps_both_and_is_settled_once_for_all_machines() {
    let (school, home) = school_and_home(|it| it);
    home.write(PLANT, "// at home").answer("Home.");
    school.write(PLANT, "// at school").answer("School.");
    assert_eq!(carry(&home.workspace, &school.workspace).conflicts.len(), 2);
    assert_eq!(
        [school.read(PLANT), school.read(&format!("set-aside/1/{PLANT}"))],
        ["// at school", "// at home"]
    );

    // An open conflict travels, so a wiped machine loses neither version.
    let wiped = Workspace::in_memory();
    assert_eq!(carry(&school.workspace, &wiped).conflicts.len(), 2);

    let conflicts = Conflict::all(&school.workspace).unwrap();
    conflicts[0].pick(&school.workspace, 1).unwrap();
    conflicts[1].pick(&school.workspace, 0).unwrap();
    assert_eq!(school.read(&format!("set-aside/1/{PLANT}")), "// at school");
    home.takes_from(&school);
    for place in [&school, &home] {
        assert_eq!([place.read(PLANT), place.noted().prediction], ["// at home", "School."]);
    }
}

#[test]
fn a_starter_or_a_missing_script_never_replaces_work() {
    let (school, home) = school_and_home(|it| it);
    home.workspace.remove(COUNT).unwrap();
    home.write(PLANT, &Garden::new().read(PLANT));
    assert_eq!(school.takes_from(&home).taken, [""; 0]);
    home.takes_from(&school);
    assert_eq!([home.read(PLANT), home.read(COUNT)], ["// plant", "// count"]);
}

#[test]
fn other_line_ends_are_no_edit() {
    let (school, home) = school_and_home(|it| it.write(PLANT, "// one\n// two\n"));
    home.write(PLANT, "\u{FEFF}// one\r\n// two\r\n");
    school.write(PLANT, "// three\n").takes_from(&home);
    assert_eq!(school.read(PLANT), "// three\n");
}

#[test]
fn a_file_that_was_deleted_and_handed_in_goes_but_is_set_aside() {
    let bot = "bots/old.rhai";
    let (school, home) = school_and_home(|it| it.write(bot, "// bot"));
    home.workspace.remove(bot).unwrap();
    assert_eq!(home.takes_from(&school).taken, [bot], "until a hand-in, an import is its backup");
    home.workspace.remove(bot).unwrap();
    assert_has(&school.takes_from(&home).summary(), "set-aside/1/bots/old.rhai");
    assert!(!school.workspace.exists(bot));
    SetAside::all(&school.workspace)[0].put_back(&school.workspace).unwrap();
    home.takes_from(&school);
    assert_eq!(home.read(bot), "// bot");
}

#[test]
fn levels_scores_and_saved_games_are_the_union_or_the_best() {
    let (school, home) = school_and_home(|it| it.remember("edited", json!([1, 2])));
    home.remember("best", json!(120))
        .remember("my levels", json!(["a"]))
        .remember("edited", json!([2]));
    school.remember("best", json!(80)).remember("my levels", json!(["b"]));
    home.write("saves/m/1.json", "home").write("saves/life/last.rle", "o!");
    school.write("saves/m/1.json", "school").write("saves/life/last.rle", "2o!");
    school.takes_from(&home);
    home.takes_from(&school);
    for place in [&school, &home] {
        let remembered = memory::load(&place.workspace, "m");
        assert_eq!((&remembered["best"], &remembered["edited"]), (&json!(120), &json!([2])));
        let levels = remembered["my levels"].as_array().unwrap();
        assert!(levels.len() == 2 && levels.contains(&json!("a")) && levels.contains(&json!("b")));
        assert_eq!(place.texts_in("saves/m"), ["home", "school"]);
    }
    assert_eq!(school.texts_in("saves/life"), ["2o!", "o!"]);
    assert_eq!(home.read("saves/life/last.rle"), school.read("saves/life/last.rle"));

    home.write("saves/life/last.rle", "3o!");
    school.takes_from(&home);
    assert_eq!(school.texts_in("saves/life"), ["2o!", "3o!", "o!"], "the board before stays");
}

#[test]
fn the_class_settings_and_the_teachers_lesson_reach_a_wiped_machine() {
    let (school, wiped) = (Garden::new(), Workspace::in_memory());
    school.write(
        "class.json",
        r#"{"version": 1, "lesson": "garden", "route": [2], "hide_solutions": true}"#,
    );
    lessons::prepare(&school.workspace, &school.lesson()).unwrap();
    school.note(|it| it.borrow(false));
    carry(&school.workspace, &wiped);
    let home = Garden { workspace: wiped };
    lessons::prepare(&home.workspace, &home.lesson()).unwrap();
    assert_eq!(ClassSettings::load(&home.workspace), ClassSettings::load(&school.workspace));
    assert!(!home.noted().borrowed, "a step that was handed back stays so");
    assert_eq!(ClassSettings::find(&home.workspace), Ok(None), "they decide no teacher's marks");

    home.write("class.json", r#"{"version": 1}"#);
    school.takes_from(&home);
    assert!(ClassSettings::load(&school.workspace).unwrap().hide_solutions);
}

#[test]
fn a_hand_in_never_changes_a_teachers_lesson() {
    let (teacher, student) = (Garden::new(), Garden { workspace: Workspace::in_memory() });
    HandIn::of_lesson(&teacher.lesson()).import(&student.workspace).unwrap();
    let before = HandIn::of_lesson(&teacher.lesson());
    carry(&student.workspace, &teacher.workspace);
    student.author("01-plant-a-row/checks.rhai", "// easy").author("03-more/step.json", "{}");
    let imported = carry(&student.workspace, &teacher.workspace);
    assert_eq!(imported.conflicts[0].0.key, "lessons/garden");
    assert_eq!(HandIn::of_lesson(&teacher.lesson()), before);

    let desk = Desk::new();
    desk.run(&["lesson", "new", "garden"]).exits(0);
    let linked = Workspace::on_disk(desk.path("work"));
    let before = HandIn::of_lesson(&Lesson::load(&linked, "garden").unwrap());
    assert_has(&carry(&student.workspace, &linked).summary(), "set-aside");
    assert_eq!(HandIn::of_lesson(&Lesson::load(&linked, "garden").unwrap()), before);
}

#[test]
fn imports_at_the_same_time_lose_no_version() {
    let desk = Desk::new();
    Garden::on(&desk).write(PLANT, "// here");
    let copies = ["// one", "// two", "// three"].map(|text| {
        let file = format!("{}.lifelab", &text[3..]);
        desk.write(&file, Garden::new().write(PLANT, text).hand_in("A").to_json());
        file
    });
    let children = copies.map(|file| {
        desk.command(&["import", &file]).stdout(std::process::Stdio::null()).spawn().unwrap()
    });
    for mut child in children {
        assert!(child.wait().unwrap().success());
    }
    let mut aside = [1, 2, 3].map(|number| desk.read(&format!("work/set-aside/{number}/{PLANT}")));
    aside.sort();
    assert_eq!(aside, ["// one", "// three", "// two"]);
}

#[test]
fn the_command_shows_the_difference_and_takes_a_choice_for_each_file() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    garden.write(PLANT, "// my plant").write(COUNT, "// my count");
    let other =
        Garden::new().write(PLANT, "// other plant").write(COUNT, "// other count").hand_in("A");
    desk.write("a.lifelab", other.to_json());
    let import = |more: &[&str]| desk.run(&[&["import", "a.lifelab"], more].concat());
    import(&[]).exits(0).says("-// my plant").says("+// other count").says("--keep");
    import(&["--replace", "--only", "garden/none.rhai"]).exits(2).says("nothing to choose");
    import(&["--replace", "--only", PLANT])
        .exits(0)
        .says("Took the imported")
        .says("+// other count");
    import(&["--keep"]).exits(0).says("Kept your own");
    assert!(!import(&["--replace"]).exits(0).out.contains("Both have changed"));
    assert_eq!([garden.read(PLANT), garden.read(COUNT)], ["// other plant", "// my count"]);
}

#[test]
fn a_hand_in_does_not_replace_a_file_that_holds_work_it_lacks() {
    let desk = Desk::new();
    let last_week = Garden::new().solve().hand_in("A").to_json();
    desk.write("A.lifelab", &last_week);
    desk.write("essay.txt", "My essay");
    desk.write("B.lifelab", Garden::new().hand_in("B").to_json());
    desk.run(&["init"]).exits(0);
    for (file, reason) in [
        ("A.lifelab", "work that is not here"),
        ("essay.txt", "not a hand-in"),
        ("B.lifelab", "not your work"),
    ] {
        let before = desk.read(file);
        desk.run(&["hand-in", "--name", "A", "--output", file]).exits(2).says(reason);
        assert_eq!(desk.read(file), before);
    }
    desk.run(&["import", "A.lifelab"]).exits(0);
    desk.write(&format!("work/{PLANT}"), "// this week");
    desk.run(&["hand-in"]).exits(0);
    assert_has(&desk.read("A.lifelab"), "// this week");
    let bot = desk.write("work/bots/mine.rhai", "// my only bot");
    desk.run(&["hand-in"]).exits(0);
    std::fs::remove_file(bot).unwrap();
    desk.run(&["hand-in"]).exits(0).says("set-aside");
    assert_eq!(desk.read("work/set-aside/1/bots/mine.rhai"), "// my only bot");

    let (folder, starters) =
        (Workspace::on_disk(desk.path("")), Garden::new().hand_in("A").to_json());
    let saved = HandIn::save_beside_others(&folder, "A.lifelab", starters.as_bytes());
    assert_eq!(saved.unwrap(), "A-2.lifelab");
}

#[test]
fn a_result_that_was_edited_is_kept_and_one_that_was_not_is_replaced() {
    let desk = Desk::new();
    let handout = |more: &[&str]| {
        desk.run(&[&["lesson", "handout", "-o", "out/h.html"], more].concat()).exits(0)
    };
    handout(&[]);
    handout(&["--hints"]);
    assert_eq!(Workspace::on_disk(desk.path("out")).list(""), ["h.html"]);
    desk.write("out/h.html", "with my own notes");
    handout(&[]).says("h-before-1.html");
    assert_eq!(desk.read("out/h-before-1.html"), "with my own notes");
}

#[test]
fn a_hand_in_that_was_edited_or_has_a_damaged_ancestry_loses_nothing() {
    let (school, home) = school_and_home(|it| it);
    let mut file: Value = serde_json::from_str(&home.hand_in("A").to_json()).unwrap();
    file["files"][PLANT] = "// edited in the file".into();
    let import = |file: &Value| {
        HandIn::from_bytes(file.to_string().as_bytes()).unwrap().import(&school.workspace).unwrap()
    };
    assert_eq!(import(&file).taken, [PLANT]);

    file["files"][COUNT] = "// forged".into();
    let mut forged = HandIn::from_bytes(file.to_string().as_bytes()).unwrap();
    let elsewhere = Workspace::in_memory();
    forged.import(&elsewhere).unwrap();
    forged = HandIn::collect(&elsewhere, "A").unwrap().0;
    file = serde_json::from_str(&forged.to_json()).unwrap();
    let record = &mut file["ancestry"][COUNT];
    let own_head = record["heads"].as_object().unwrap().keys().next().unwrap().clone();
    record["past"].as_array_mut().unwrap().push(own_head.into());
    record["others"] = json!([{ "../up.rhai": "x" }, { "settings.json": "x" }]);
    assert_eq!(import(&file).conflicts[0].0.versions.len(), 2);
    assert_eq!(
        [school.read(COUNT), school.read(&format!("set-aside/1/{COUNT}"))],
        ["// count", "// forged"]
    );
}

#[test]
fn an_emptied_script_never_replaces_work_and_one_that_notepad_named_travels() {
    let (school, home) = school_and_home(|it| it);
    home.write(PLANT, "").write(&format!("{COUNT}.txt"), "// from Notepad");
    school.takes_from(&home);
    assert_eq!(school.read(PLANT), "// plant");
    assert_eq!(school.read(&format!("{COUNT}.txt")), "// from Notepad");
}

#[test]
fn the_command_settles_a_conflict_that_has_travelled() {
    let desk = Desk::new();
    let school = Garden::on(&desk);
    let home = Garden::new();
    home.write(PLANT, "// home");
    carry(&school.write(PLANT, "// school").workspace, &home.workspace);
    desk.write("a.lifelab", home.hand_in("A").to_json());
    let only = PLANT.rsplit('/').next().unwrap();
    let run = desk.run(&["import", "a.lifelab", "--replace", "--only", only]);
    run.exits(0).says("had no name").says("Took the imported");
    assert_eq!(school.read(PLANT), "// home");
}

#[test]
fn class_settings_that_an_import_changes_are_mentioned() {
    let (school, home) = school_and_home(|it| it.write("class.json.txt", r#"{"version": 2}"#));
    school.write("class.json.txt", r#"{"version": 2, "hide_games": true}"#);
    assert_has(&home.takes_from(&school).summary(), "class settings");
    assert!(ClassSettings::load(&home.workspace).unwrap().hide_games);
}
