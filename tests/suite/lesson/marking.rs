//! Finding a class's work and marking it.

use std::io::{Cursor, Write};
use std::sync::Arc;

use lifelab::lesson::marking::{Found, Marker, Marks};
use lifelab::lesson::{ClassSettings, HandIn, Progress};
use lifelab::workspace::Workspace;

use super::{COUNT, Garden, PLANT, assert_has};
use crate::common::Desk;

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

    pub fn marks(&self) -> Marks {
        self.marks_by(&Garden::new(), 0)
    }

    pub fn marks_by(&self, teacher: &Garden, seed: u64) -> Marks {
        let class = ClassSettings::load(&teacher.workspace).unwrap();
        let marker = Marker::new(Arc::new(teacher.lesson()), &class).unwrap().with_seed(seed);
        marker.mark_all(&Found::among(&self.0, &self.0.list(""), marker.lesson()), || ())
    }
}

fn scores(marks: &Marks) -> Vec<(&str, usize)> {
    marks.students.iter().map(|student| (student.name(), marks.score(student))).collect()
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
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
        marks.stumbles()[0].example.failure.as_ref().unwrap().pictures[0].game.seed
    };
    assert_ne!(board(1), board(2));
    teacher.write("class.json", r#"{"version": 1, "lesson": "garden", "route": [1]}"#);
    let marks = class.marks_by(&teacher, 0);
    assert_eq!(marks.score_text(&marks.students[0]), "1 / 1");
}

#[test]
fn work_is_found_as_learning_platforms_export_it() {
    let (garden, class) = (Garden::new(), Class::new());
    let (plant, file) = (garden.solve().read(PLANT), |name| garden.hand_in(name).to_json());
    let inner = zipped(&[("lifelab\\garden\\01_plant_a_row.rhai", plant.as_bytes())]);
    let export = zipped(&[
        ("Student A_101_assignsubmission_file_/work.LIFELAB", file("Student A").as_bytes()),
        ("Student B_102_assignsubmission_file_/work.zip", &inner),
        ("__MACOSX/._work.lifelab", b"resource fork"),
    ]);
    class.add("export.zip", export).add("canvas/c_1_2_work.lifelab.json", file("Student C"));
    class.add("Student D/01_plant_a_row.rhai", &plant).add("Student E/screenshot.png", "");
    class
        .add(&format!("pc7/{PLANT}"), &plant)
        .add("pc7/settings.json", r#"{"version": 1, "name": "Student F"}"#);
    class
        .add("pc7/modes/garden/steps/01_plant_a_row.rhai", &plant)
        .add(&format!("pc7/set-aside/1/{PLANT}"), "");
    let marks = class.marks();
    let expected =
        [("Student A", 2), ("Student B", 1), ("Student C", 2), ("Student D", 1), ("Student F", 1)];
    assert_eq!(scores(&marks), expected);
    assert_eq!(
        (marks.unmarked, marks.ignored),
        (vec![], vec!["Student E/screenshot.png".to_owned()])
    );
}

#[test]
fn a_copy_is_marked_once_and_a_namesake_is_pointed_out() {
    let class = Class::new();
    class
        .hand_in("A", &Garden::new())
        .hand_in("A", &Garden::new())
        .hand_in("A", Garden::new().solve());
    let marks = class.marks();
    assert_eq!(scores(&marks), [("A", 0), ("A", 2)]);
    assert_has(&marks.unmarked[0].reason, "same as 0.lifelab");
    assert_has(&marks.students[0].notes(&marks.lesson).concat(), "under this name");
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
    class.add("huge.lifelab", vec![b' '; HandIn::LARGEST as usize + 1]);
    let nested = (0..4).fold(Vec::new(), |inner, _| zipped(&[("in.zip", &inner)]));
    class.add("nested.zip", nested).add("slip.zip", zipped(&[("../up.lifelab", b"")]));
    let marks = class.marks();
    assert_eq!(scores(&marks), [("Good", 2), ("Loop", 1)]);
    assert_has(
        &marks.students[1].notes(&marks.lesson).concat(),
        "Stopped by the watchdog: step 2.",
    );
    let reasons = [
        "cut short",
        "zip file is damaged",
        "empty",
        "16 MB",
        "too many zip files",
        "not the name",
    ];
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
        .says("Hand-ins marked: 2. Not marked: 1.")
        .says("b.lifelab");
    assert_has(&desk.read("out/marks.csv"), "\"Zoë\",2,2,100,1,1,0,");
    assert_has(&desk.read("out/report.html"), "seed 7");
    assert_eq!(Workspace::on_disk(desk.path("in")).list("").len(), 5);
    mark(&["in/a.lifelab", "--german-csv"]).exits(0).says("Hand-ins marked: 1. Not marked: 0.");
    assert!(desk.read("out/marks.csv").starts_with("\u{FEFF}\"Name\";"));
}

#[test]
fn bots_are_found_in_hand_ins_and_on_their_own() {
    let (class, bot) = (Class::new(), "fn choose(game, facts) { }");
    class.hand_in("A", Garden::new().write("bots/one.rhai", bot));
    class.hand_in("B", Garden::new().write("bots/one.rhai", bot).write("bots/two.rhai", bot));
    class.add("C/bots/sly.rhai", bot).add("loose.rhai", bot).add("notes.rhai", "// fn choose");
    let found = Found::in_folders(&[class.0], &Garden::new().lesson());
    let names: Vec<&str> = found.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
    assert_eq!(names, ["A", "B: one", "B: two", "C: sly", "loose"]);
    assert_eq!(found.ignored, ["notes.rhai"]);
}
