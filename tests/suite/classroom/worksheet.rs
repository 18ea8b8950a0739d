//! Filling in Moodle's grading worksheet.

use super::marking::{Class, half_done};
use crate::common::Desk;
use crate::lesson::{Garden, assert_has};

pub const ENGLISH: &str = "\u{FEFF}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\",\"Feedback comments\"
\"Participant 11\",\"Student A\",\"Submitted for grading\",,15.00,-,
\"Participant 12\",\"Student B\",\"No submission\",,15.00,-,
";

const GERMAN: &str = "ID,\"Vollständiger Name\",Gruppe,Bewertung,Bestwertung,\"Zuletzt geändert (Bewertung)\",\"Feedback als Kommentar\"
Teilnehmer/in11,\"Student A\",,,\"12,50\",-,Gut.
Teilnehmer/in12,\"Student A\",,,\"12,50\",-,
Teilnehmer/in13,\"Student C\",,\"3,00\",\"12,50\",-,
Teilnehmer/in14,\"Student D\",\"Gruppe 1\",,\"12,50\",-,
Teilnehmer/in15,\"Student E\",\"Gruppe 1\",,\"12,50\",-,
Teilnehmer/in16,\"Student F\",,,\"12,50\",-,
";

fn upload(class: &Class, owner: &str, garden: &Garden) {
    class.add(&format!("{owner}_assignsubmission_file/x.lifelab"), garden.hand_in("X").to_json());
}

fn rows_of(csv: &[u8]) -> Vec<Vec<String>> {
    csv::Reader::from_reader(csv).deserialize().map(Result::unwrap).collect()
}

#[test]
fn rows_are_matched_by_number_group_or_name_and_the_teachers_grades_stay() {
    let class = Class::new();
    for owner in ["Student A_11", "Student C_13", "Gruppe 1_16", "Student Z_99"] {
        upload(&class, owner, &half_done());
    }
    upload(&class, "Student A_12", Garden::new().solve());
    class.add("by mail.lifelab", Garden::new().hand_in("F, Student").to_json());
    let marks = class.add("Bewertungen.csv", GERMAN).marks();
    let filled = marks.filled_worksheets().remove(0);
    let rows = rows_of(&filled.csv);
    let grades: Vec<&str> = rows.iter().map(|row| &*row[3]).collect();
    assert_eq!(grades, ["6,25", "12,50", "3,00", "6,25", "6,25", "0,00"]);
    assert_eq!(rows[0][6], "Gut. Steps passed: 1 of 2. Not begun: step 2.");
    assert_eq!((filled.remarks.len(), marks.unmarked.len()), (2, 0));
    assert_has(&filled.remarks[0], "not found in the worksheet: Student Z.");
    assert_has(&filled.remarks[1], "Student C.");
}

#[test]
fn a_worksheet_that_a_spreadsheet_has_saved_goes_back_as_moodle_reads_it() {
    let saved =
        format!("My class;;\r\n{};;;\r\n", ENGLISH.replace(',', ";").replace('\u{FEFF}', ""));
    let filled = |worksheet: &str| {
        let class = Class::new();
        upload(&class, "Student A_11", &half_done());
        class.add("Grades.csv", worksheet).marks().filled_worksheets().remove(0)
    };
    assert_eq!(filled(&saved).csv, filled(ENGLISH).csv);
    let scale = filled(&ENGLISH.replace("Maximum Grade", "Scale").replace("15.00", "\"no\nyes\""));
    assert_eq!(rows_of(&scale.csv)[0][3], "");
    assert_has(&scale.remarks[1], "choose the grade yourself: Student A.");
}

#[test]
fn the_command_fills_in_the_worksheet_that_it_is_given() {
    let desk = Desk::new();
    Garden::on(&desk);
    desk.write(
        "in/Student A_11_assignsubmission_file_x.lifelab",
        half_done().hand_in("A").to_json(),
    );
    let mark =
        || desk.run(&["mark", "in", "--lesson", "garden", "-o", "out", "--worksheet", "w.csv"]);
    desk.write("w.csv", "Name,Grade");
    mark().exits(2).says("no grading worksheet");
    desk.write("w.csv", ENGLISH);
    mark().exits(0).says("worksheet.csv").says("no work of theirs was marked: Student B.");
    let expected = "\u{FEFF}Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Student A,Submitted for grading,7.50,15.00,-,Steps passed: 1 of 2. Not begun: step 2.
Participant 12,Student B,No submission,,15.00,-,
";
    assert_eq!(desk.read("out/worksheet.csv"), expected);
}

#[test]
fn filling_again_replaces_the_feedback_and_keeps_the_teachers_words() {
    for earlier in [
        "Steps passed: 0 of 2. Checks fail: step 1. Not begun: step 2.",
        "Steps passed: 1 of 2. Not begun: step 2.",
        "Bestandene Schritte: 0 von 2. Nicht begonnen: Schritte 1, 2.",
    ] {
        let class = Class::new();
        upload(&class, "Student A_11", &half_done());
        let worksheet = GERMAN.replace("Gut.", &format!("\"Gut. {earlier} Schön so.\""));
        let filled = class.add("w.csv", worksheet).marks().filled_worksheets().remove(0);
        let expected = "Gut. Schön so. Steps passed: 1 of 2. Not begun: step 2.";
        assert_eq!(rows_of(&filled.csv)[0][6], expected);
    }
}

#[test]
fn an_unknown_number_is_matched_by_name_unless_the_row_is_a_namesakes() {
    let class = Class::new();
    upload(&class, "Student A_11", &half_done());
    upload(&class, "Student A_98", Garden::new().solve());
    upload(&class, "Student B_99", Garden::new().solve());
    let filled = class.add("w.csv", ENGLISH).marks().filled_worksheets().remove(0);
    let rows = rows_of(&filled.csv);
    assert_eq!([&rows[0][3], &rows[1][3]], ["7.50", "15.00"]);
    assert_eq!(filled.remarks, ["Marked, but not found in the worksheet: Student A."]);
}
