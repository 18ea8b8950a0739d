//! Marking a class: by which lesson and route, and with which notes.

use std::io::{Cursor, Write};

use lifelab::classroom::lessons;
use lifelab::classroom::marking::{Dialect, Folder, FoundWork, Marker, Marks, Setup};
use lifelab::classroom::{ClassSettings, HandIn};
use lifelab::lesson::Progress;
use lifelab::workspace::Workspace;

use crate::common::Desk;
use crate::lesson::{COUNT, Garden, HELPERS, PLANT, assert_has};

/// A teacher's folder of hand-ins.
pub struct Class(pub Workspace);

impl Class {
    pub fn new() -> Self {
        Self(Workspace::in_memory())
    }

    pub fn add(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        self.0.write_bytes(path, bytes.as_ref()).unwrap();
        self
    }

    pub fn hand_in(&self, name: &str, garden: &Garden) -> &Self {
        self.add(&format!("{}.lifelab", self.0.list("").len()), garden.hand_in(name).to_json())
    }

    /// By a teacher who has no class settings and asks for the lesson "garden".
    pub fn marks(&self) -> Marks {
        self.marks_by(&Garden::new(), 0)
    }

    pub fn marks_by(&self, teacher: &Garden, seed: u64) -> Marks {
        Marker::new(seed).mark_all(&self.found_by(teacher, Some("garden")), || ())
    }

    fn found_by(&self, teacher: &Garden, lesson: Option<&str>) -> FoundWork {
        let class = ClassSettings::find(&teacher.workspace).unwrap();
        Setup::new(&teacher.workspace, class, lesson)
            .unwrap()
            .find(&[Folder::whole(self.0.clone())])
    }
}

pub const SHORT_ROUTE: &str = r#"{"version": 1, "lesson": "garden", "route": [1]}"#;

/// A student who has solved the first step and not begun the second.
pub fn half_done() -> Garden {
    let garden = Garden::new();
    garden.write(PLANT, &garden.source("01-plant-a-row/other.rhai"));
    garden
}

pub fn scores(marks: &Marks) -> Vec<(&str, usize)> {
    marks.students.iter().map(|student| (student.name(), marks.score(student))).collect()
}

pub fn notes(marks: &Marks, row: usize) -> String {
    marks.notes(&marks.students[row]).join(" ")
}

/// The rows of `marks.csv` below its header.
pub fn rows(marks: &Marks) -> Vec<Vec<String>> {
    let sheet = marks.sheet(Dialect::Comma);
    csv::Reader::from_reader(&sheet[..]).deserialize().map(Result::unwrap).collect()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn marking_trusts_neither_stored_results_nor_the_students_checks() {
    let cheat = Garden::new();
    cheat.author("02-count-a-row/checks.rhai", r#"check("easy", || 1);"#);
    let lesson = cheat.lesson();
    let claim =
        |it: &mut Progress| lesson.steps.iter().for_each(|step| it.of_mut(step).note_checks(true));
    Progress::update(&cheat.workspace, "garden", claim).unwrap();
    let marks = Class::new().hand_in("B", &cheat).hand_in("a", Garden::new().solve()).marks();
    assert_eq!(scores(&marks), [("a", 2), ("B", 0)]);
    assert_eq!(marks.median(), 1.0);
}

#[test]
fn the_teachers_seed_and_route_decide() {
    let (teacher, class) = (Garden::new(), Class::new());
    class.hand_in(
        "A",
        Garden::new().solve().write(COUNT, &teacher.source("02-count-a-row/catch.rhai")),
    );
    let board = |seed| {
        let marks = class.marks_by(&teacher, seed);
        marks.common_failures()[0].example.failure.as_ref().unwrap().pictures[0].game.seed
    };
    assert_ne!(board(1), board(2));
    teacher.write("class.json", r#"{"version": 1, "lesson": "garden", "route": [1]}"#);
    let marks = class.marks_by(&teacher, 0);
    assert_eq!(marks.score_text(&marks.students[0]), "1 / 1");
}

#[test]
fn a_teacher_without_settings_follows_the_route_of_most_students_and_is_told() {
    let (teacher, class, short) = (Garden::new(), Class::new(), half_done());
    short.write("class.json", SHORT_ROUTE);
    lessons::prepare(&short.workspace, &short.lesson()).unwrap();
    class.hand_in("A", &short);
    let found = class.found_by(&teacher, None);
    assert_eq!((&*found.lesson.name, found.remark), ("cell-defense", None), "one is no majority");

    let first_format = HandIn { class: None, ..short.hand_in("B") };
    class.add("b.lifelab", first_format.to_json()).hand_in("C", Garden::new().solve());
    class.add(&format!("D/{PLANT}"), short.read(PLANT)).add("D/class.json", SHORT_ROUTE);
    let marks = Marker::new(0).mark_all(&class.found_by(&teacher, None), || ());
    assert_has(
        marks.remark.as_ref().unwrap(),
        "3 of 4 students worked under: the lesson garden, steps 1.",
    );
    assert!(marks.students.iter().all(|student| marks.score_text(student) == "1 / 1"));

    class.hand_in("E", &half_done()).hand_in("F", &half_done());
    let marks = class.marks();
    assert_eq!((marks.score_text(&marks.students[0]), &marks.remark), ("1 / 2".into(), &None));
    assert_has(&notes(&marks, 0), "Worked under another route: steps 1.");
}

#[test]
fn students_settings_never_win_over_the_teachers() {
    let (teacher, class, short) = (Garden::new(), Class::new(), half_done());
    teacher.write("class.json", r#"{"version": 1, "lesson": "garden"}"#);
    short.write("class.json", SHORT_ROUTE);
    class.hand_in("A", &short).hand_in("B", &short).add("class.json", SHORT_ROUTE);
    let marks = class.marks_by(&teacher, 0);
    assert_eq!(marks.score_text(&marks.students[1]), "1 / 2");
    assert_has(&marks.unmarked[0].reason, "not taken as yours");
}

#[test]
fn every_zero_has_its_reason() {
    let (class, elsewhere, looker) = (Class::new(), Garden::new(), Garden::new());
    class.hand_in("A", Garden::new().solve().write(HELPERS, "fn help() {"));
    class.hand_in("B", &Garden::new());
    class.hand_in("C", Garden::new().write(PLANT, "fn (").write(COUNT, "fn count_row(g, y) { 7 }"));
    class.hand_in("D", elsewhere.write("hacking-rules/01_data.rhai", "fn next_data(around) { }"));
    let step = looker.lesson().steps.remove(0);
    Progress::update(&looker.workspace, "garden", |it| it.of_mut(&step).saw_reference = true)
        .unwrap();
    looker.workspace.remove(COUNT).unwrap();
    let marks = class.hand_in("E", &looker).marks();
    let reasons = [
        "The helpers do not load, so no step runs. garden/helpers.rhai:1",
        "Not begun: steps 1, 2.",
        "Checks fail: step 2. Script error: step 1.",
        "only for another lesson: hacking-rules.",
        "No file: step 2. Looked at the reference: step 1.",
    ];
    assert_eq!(marks.students.len(), reasons.len());
    for (row, reason) in rows(&marks).iter().zip(reasons) {
        assert_eq!(row[1], "0");
        assert_has(&row[8], reason);
    }
    assert_has(&marks.report(), r#"colspan="4">Not begun: steps 1, 2.<"#);
}

#[test]
fn an_open_conflict_is_noted() {
    let (home, school) = (half_done(), Garden::new());
    school
        .write(PLANT, "fn plant_row(game, x, y) { 1 }")
        .hand_in("A")
        .import(&home.workspace)
        .unwrap();
    let marks = Class::new().hand_in("A", &home).marks();
    assert_eq!(scores(&marks), [("A", 1)]);
    assert_has(&notes(&marks, 0), "two versions of 01_plant_a_row.rhai");
    assert_has(&notes(&Class(home.workspace).marks(), 0), "two versions of 01_plant_a_row.rhai");
}

#[test]
fn broken_looping_and_oversized_hand_ins_are_listed_and_the_rest_are_marked() {
    let class = Class::new();
    class.hand_in("Loop", Garden::new().solve().write(COUNT, "fn count_row(game, y) { loop { } }"));
    class.hand_in("Good", Garden::new().solve());
    class
        .add("cut.lifelab", "{\"version\": 1, \"na")
        .add("damaged.zip", "PK")
        .add("empty.lifelab", "");
    class.add("huge.lifelab", vec![b' '; HandIn::MAX_BYTES as usize + 1]);
    let nested = (0..4).fold(Vec::new(), |inner, _| zipped(&[("in.zip", &inner)]));
    class.add("nested.zip", nested).add("slip.zip", zipped(&[("../up.lifelab", b"")]));
    let mut marks = class.marks();
    marks.unmarked.sort_by(|a, b| a.place.cmp(&b.place));
    assert_eq!(scores(&marks), [("Good", 2), ("Loop", 1)]);
    assert_has(&notes(&marks, 1), "Stopped by the watchdog: step 2.");
    let reasons =
        ["cut short", "zip file is damaged", "empty", "16 MB", "too many zip files", "empty"];
    assert_eq!(marks.unmarked.len(), reasons.len(), "{:?}", marks.unmarked);
    marks.unmarked.iter().zip(reasons).for_each(|(file, part)| assert_has(&file.reason, part));
}

#[test]
fn the_command_writes_both_files_and_leaves_the_hand_ins_alone() {
    let desk = Desk::new();
    let garden = Garden::on(&desk);
    let mark = |more: &[&str]| {
        desk.run(&[&["mark", "--lesson", "garden", "--output", "out"], more].concat())
    };
    mark(&["in"]).exits(2).says("in");
    desk.write("in/readme.txt", "");
    mark(&["in"]).exits(2).says("no hand-ins");
    desk.write("in/a.lifelab", garden.solve().hand_in("Zoë").to_json());
    desk.write("in/b.lifelab", "?");
    desk.write(&format!("in/c/{PLANT}"), "");
    desk.write("in/c/garden/progress.json", "damaged");
    mark(&["in", "--seed", "7"])
        .exits(0)
        .says("Hand-ins marked: 2. Not marked: 2.")
        .says("readme.txt")
        .says("b.lifelab");
    assert_has(&desk.read("out/marks.csv"), "\"Zoë\",2,2,100,1,1,0,");
    assert_has(&desk.read("out/report.html"), "seed 7");
    assert_eq!(Workspace::on_disk(desk.path("in")).list("").len(), 5);
    mark(&["in/a.lifelab", "--german-csv"]).exits(0).says("Hand-ins marked: 1. Not marked: 0.");
    assert!(desk.read("out/marks.csv").starts_with("\u{FEFF}\"Name\";"));
}

#[test]
fn the_command_marks_the_classs_lesson_and_refuses_settings_that_lead_nowhere() {
    let desk = Desk::new();
    let teacher = Garden::on(&desk);
    let mark = |more: &[&str]| desk.run(&[&["mark", "in", "--output", "in/out"], more].concat());
    desk.write("in/a.lifelab", half_done().hand_in("A").to_json());
    mark(&[]).exits(2).says("Nobody has worked on the lesson cell-defense").says("--lesson garden");
    assert!(!desk.path("in/out").exists());

    desk.write("7b.json", SHORT_ROUTE);
    mark(&["--class", "7b.json"]).exits(0);
    assert_has(&desk.read("in/out/marks.csv"), "\"A\",1,1,100,");
    teacher.write("class.json", r#"{"version": 1, "lesson": "garden"}"#);
    mark(&[]).exits(0).says("Hand-ins marked: 1. Not marked: 0.");
    assert_has(&desk.read("in/out/marks.csv"), "\"A\",1,2,50,");

    teacher.write("class.json", r#"{"version": 1, "lesson": "gardn"}"#);
    mark(&["--lesson", "garden"]).exits(2).says("gardn");
    desk.run(&["check"]).exits(2).says("gardn");
    desk.write("7b.json", SHORT_ROUTE.replace("[1]", "[]"));
    mark(&["--class", "7b.json"]).exits(2).says("has no steps");
}

#[test]
fn the_table_suits_the_users_spreadsheet_and_an_edited_one_is_kept() {
    let desk = Desk::new();
    Garden::on(&desk).write("class.json", SHORT_ROUTE);
    desk.write("in/a.lifelab", half_done().hand_in("Zoë").to_json());
    let start = |more: &[&str]| {
        desk.run(&[&["mark", "in", "--output", "out"], more].concat()).exits(0);
        desk.read("out/marks.csv").chars().take(8).collect::<String>()
    };
    assert_eq!(start(&[]), "\u{FEFF}\"Name\",");
    assert_eq!(start(&["--language", "de"]), "\u{FEFF}\"Name\";");
    desk.write("out/marks.csv", "with my own column");
    assert_eq!(start(&["--language", "de", "--comma-csv"]), "\u{FEFF}\"Name\",");
    let out = Workspace::on_disk(desk.path("out"));
    assert!(out.list("").iter().any(|it| out.read(it).unwrap().unwrap() == "with my own column"));
}

#[test]
fn bots_are_found_in_hand_ins_and_on_their_own() {
    let (class, bot) = (Class::new(), "fn choose(game, facts) { }");
    class.hand_in("A", Garden::new().write("bots/one.rhai", bot));
    class.hand_in("B", Garden::new().write("bots/one.rhai", bot).write("bots/two.rhai", bot));
    class.add("C/bots/sly.rhai", bot).add("loose.rhai", bot).add("notes.rhai", "// fn choose");
    let found = class.found_by(&Garden::new(), None);
    let names: Vec<&str> = found.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
    assert_eq!(names, ["A", "B: one", "B: two", "C: sly", "loose"]);
    assert_has(&found.unmarked.last().unwrap().reason, "no step of a lesson");
}

#[test]
fn the_command_passes_over_the_results_of_earlier_runs() {
    let desk = Desk::new();
    Garden::on(&desk).write("class.json", SHORT_ROUTE);
    desk.write("in/a.lifelab", half_done().hand_in("A").to_json());
    desk.run(&["mark", "in", "--output", "in/monday"]).exits(0);
    for name in ["monday/marks-before-1.csv", "monday/worksheet-2.csv", "report.html"] {
        desk.write(&format!("in/{name}"), "text");
    }
    desk.run(&["mark", "in", "--output", "out"])
        .exits(0)
        .says("Not marked: report.html.")
        .says("Hand-ins marked: 1. Not marked: 1.");
}
