//! Several people on one machine, on the command line.

use std::io::{Cursor, Write};

use lifelab::classroom::lessons;
use lifelab::classroom::{ClassSettings, HandIn, people};
use lifelab::lesson::MAIN_LESSON;
use lifelab::workspace::Workspace;

use crate::common::Desk;
use crate::lesson::{Garden, PLANT, assert_has};

const A: &str = "work";
const B: &str = "work/other-people/student-b";

/// Everything on disk below a folder, hidden or not, as one text of paths and contents.
fn everything_in(folder: &std::path::Path) -> String {
    let entry = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.unwrap().path();
        let inside = if path.is_dir() {
            everything_in(&path)
        } else {
            std::fs::read_to_string(&path).unwrap()
        };
        format!("{}\n{inside}", path.file_name().unwrap().display())
    };
    std::fs::read_dir(folder).unwrap().map(entry).collect()
}

#[test]
fn two_students_share_a_computer_work_at_home_too_and_each_gets_the_right_mark() {
    let desk = Desk::new();
    let lesson = lessons::load(&Workspace::in_memory(), MAIN_LESSON).unwrap();
    let solve = |workspace: &str, key: &str| {
        let step = lesson.find(key).unwrap();
        desk.write(&format!("{workspace}/{}", step.file), &step.reference.text);
    };
    let class = r#"{"version": 1, "route": "short", "hide_solutions": true}"#;
    desk.write("work/class.json", class);
    desk.write("teacher/class.json", class);
    let mut export = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let students = [("Student A", A, ["0", "2", "6"]), ("Student B", B, ["7", "10", "1"])];
    for (number, (name, at_school, steps)) in (1..).zip(students) {
        let (home, file) = (format!("home-{number}"), format!("{number}.lifelab"));
        desk.run(&["init", "--as", name]).exits(0);
        solve(at_school, steps[0]);
        desk.run(&["hand-in", "--name", name, "-o", &file]).exits(0);
        desk.run(&["import", &file, "--workspace", &home]).exits(0);
        solve(&home, steps[1]);
        solve(at_school, steps[2]);
        desk.run(&["hand-in", "--workspace", &home, "-o", &file]).exits(0);
        desk.run(&["hand-in", "--name", name, "-o", &file]).exits(2).says("work that is not here");
        let imported = desk.run(&["import", &file, "--as", name]).exits(0).says("Imported");
        assert!(!imported.out.contains("Both have changed"));
        desk.run(&["hand-in", "--as", name, "-o", &file]).exits(0);
        let place = format!("{name}_{number}_assignsubmission_file/work.lifelab");
        export.start_file(place, zip::write::SimpleFileOptions::default()).unwrap();
        export.write_all(desk.read(&file).as_bytes()).unwrap();
    }
    desk.run(&["check", "--as", "student a"]).says("Steps passed: 3 of 6.");
    desk.run(&["check", "--workspace", "home-2"]).says("Steps passed: 2 of 6.");
    desk.write("export.zip", export.finish().unwrap().into_inner());
    desk.run(&["mark", "export.zip", "-o", "marks", "--workspace", "teacher"]).exits(0);
    let sheet = desk.read("marks/marks.csv");
    let rows: Vec<&str> = sheet.lines().filter(|row| row.contains("Student")).collect();
    assert_eq!(rows.len(), 2, "{sheet}");
    assert_has(rows[0], "\"Student A\",3,6,50,");
    assert_has(rows[1], "\"Student B\",2,6,33,");
}

#[test]
fn work_is_neither_imported_into_nor_handed_in_as_anothers() {
    let desk = Desk::new();
    Garden::on(&desk).write(PLANT, "// of A");
    desk.run(&["hand-in", "--name", "Student A"]).exits(0);
    desk.run(&["hand-in", "--name", "Student B"])
        .exits(2)
        .says("work of Student A")
        .says("init --as");
    desk.write(
        "b.lifelab",
        Garden::new().write(PLANT, "// of B").answer("B's").hand_in("Student B").to_json(),
    );
    let before = everything_in(&desk.path(A));
    desk.run(&["import", "b.lifelab", "--replace"])
        .exits(2)
        .says("Student A")
        .says("--as \"Student B\"");
    desk.run(&["import", "b.lifelab", "--as", "Student C"]).exits(2).says("Nothing was imported");
    desk.run(&["check", "--as", "Student B"]).exits(2).says("Nobody called");
    assert_eq!(everything_in(&desk.path(A)), before);

    desk.run(&["import", "b.lifelab", "--as", "Student B"]).exits(0);
    assert_eq!(
        [A, B].map(|folder| desk.read(&format!("{folder}/{PLANT}"))),
        ["// of A", "// of B"]
    );
    desk.run(&["people"]).exits(0).says("Student A").says("student-b");
    desk.run(&["people", "rename", "STUDENT  B"]).exits(2).says("has other work");
    desk.run(&["check", "1", "--lesson", "garden"]).says("Working as Student A");
    desk.run(&["hand-in"]).exits(2).says("Say who you are");
    desk.run(&["hand-in", "--name", "Student A"]).exits(0);
    assert!(!desk.read("Student-A.lifelab").contains("of B"));
}

#[test]
fn a_name_is_the_same_however_it_is_typed_and_is_never_a_path() {
    let machine = Workspace::in_memory();
    people::admit(&machine, "Student A").unwrap();
    let place = |name: &str| people::admit(&machine, name).unwrap().place().to_owned();
    assert_eq!(place("Zoë 9b"), place(" zoe\u{308}\u{A0} 9B "));
    let places = ["Zoë/9b", "../..", "???", "学生"].map(place);
    assert_eq!(
        places,
        ["zoë-9b-2", "person", "person-2", "学生"].map(|it| format!("other-people/{it}"))
    );
    assert!(people::admit(&machine, " \n").is_err());
}

#[test]
fn a_newcomer_gets_the_teachers_settings_and_lesson_and_nobodys_work() {
    let garden = Garden::new();
    garden
        .solve()
        .write("class.json", r#"{"version": 1, "lesson": "garden", "hide_solutions": true}"#);
    let newcomer = people::admit(&garden.workspace, "Student B").unwrap();
    assert!(ClassSettings::load(&newcomer).unwrap().hide_solutions);
    assert_eq!(lessons::load(&newcomer, "garden").unwrap().title, "Garden");
    assert_eq!(newcomer.list("garden"), [""; 0]);
}

#[test]
fn leaving_removes_all_of_a_persons_work_once_a_file_holds_it() {
    let desk = Desk::new();
    desk.write("work/class.json", r#"{"version": 1}"#);
    desk.write("work/notes.txt", "Not lifelab's.");
    let script = "cell-defense/00_warm_up.rhai";
    for (name, folder) in [("Student A", A), ("Student B", B)] {
        desk.run(&["init", "--as", name]).exits(0);
        desk.write(&format!("{folder}/{script}"), format!("// by {name}"));
        desk.run(&["hand-in", "--as", name, "-o", &format!("{name}.lifelab")]).exits(0);
    }
    desk.write(&format!("{B}/{script}"), "// by Student B, later");
    desk.run(&["people", "remove", "Student B.lifelab"]).exits(2).says("does not hold all");
    desk.run(&["people", "remove", "Student A.lifelab", "--as", "Student B"]).exits(2);

    desk.run(&["people", "remove", "Student A.lifelab"]).exits(0);
    assert!(!everything_in(&desk.path("work")).contains("Student A"));
    desk.run(&["hand-in", "--name", "Student B", "-o", "Student B.lifelab"]).exits(0);
    desk.run(&["people", "remove", "Student B.lifelab"]).exits(0);
    assert!(!everything_in(&desk.path("work")).to_lowercase().contains("student"));
    assert_eq!(Workspace::on_disk(desk.path("work")).list(""), ["class.json", "notes.txt"]);
    let kept = HandIn::from_bytes(desk.read("Student B.lifelab").as_bytes()).unwrap();
    assert_eq!(kept.text(script).unwrap(), "// by Student B, later");
}
