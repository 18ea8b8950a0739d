//! What `marks.csv` and `report.html` hold.

use lifelab::classroom::marking::Dialect;
use lifelab::lesson::Progress;

use super::marking::Class;
use crate::lesson::{COUNT, Garden, PLANT, assert_has};

#[test]
fn a_name_cannot_become_a_formula_or_another_cell() {
    let class = Class::new();
    for name in ["=1+1", "+1", "-1", "@SUM(A1)", "\t=x", "a;\"b\",\r\nc"] {
        class.hand_in(name, &Garden::new());
    }
    let marks = class.add("=broken.lifelab", "").marks();
    for (dialect, delimiter) in [(Dialect::Comma, b','), (Dialect::Semicolon, b';')] {
        let sheet = marks.sheet(dialect);
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(&sheet[..]);
        let rows: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
        let names: Vec<&str> = rows.iter().map(|row| &row[0]).collect();
        assert_eq!(names, ["'+1", "'-1", "'=1+1", "'=x", "'@SUM(A1)", "a;\"b\", c", ""]);
        assert_eq!(rows[6].iter().next_back(), Some("'=broken.lifelab"));
    }
}

#[test]
fn whatever_a_student_wrote_stays_text_in_the_report() {
    let markup = "<img src=x>";
    let garden = Garden::new();
    garden.write(COUNT, &format!("// {markup}\nfn count_row(game, y) {{ throw \"{markup}\"; }}"));
    garden
        .write(PLANT, markup)
        .write("garden/helpers.rhai", &format!("// {markup}"))
        .answer(markup);
    let class = Class::new();
    class.hand_in(markup, &garden).add("<img src=y>.lifelab", "").add("<img src=z>.png", "");
    let page = class.marks().report();
    assert!(!page.contains("<img") && !page.contains("<script") && !page.contains("http:"));
    assert!(page.matches("&lt;img src=x&gt;").count() >= 6);
}

#[test]
fn the_report_has_common_failures_diffs_answers_and_notes() {
    let (class, teacher) = (Class::new(), Garden::new());
    let catch = teacher.source("02-count-a-row/catch.rhai");
    class.hand_in("A", Garden::new().write(COUNT, &catch).answer("It will turn."));
    class.hand_in(
        "B",
        Garden::new().write(COUNT, &catch).write(PLANT, "fn plant_row(game, x, y) { }"),
    );
    let copier = Garden::new();
    let reference = teacher.source("mode/steps/01_plant_a_row.rhai");
    copier.write(PLANT, &format!("// All mine.\n{}", reference.replace("    ", "\t")));
    let step = copier.lesson().steps.remove(1);
    Progress::update(&copier.workspace, "garden", |it| it.of_mut(&step).borrow(true)).unwrap();
    let marks = class.hand_in("C", &copier).marks();

    let common_failures = marks.common_failures();
    let counts: Vec<_> =
        common_failures.iter().map(|it| (it.example.name.as_str(), it.students.len())).collect();
    assert_eq!(counts, [("Every column counts", 2), ("A click plants three cells in a row", 1)]);
    assert_eq!(
        marks.notes(&marks.students[2]),
        ["Borrowed: step 2.", "Same code as the reference: step 1."]
    );
    let page = marks.report();
    for part in [
        "2 students",
        "<svg",
        "<ins>    plants</ins>",
        "<del>",
        "It will turn.",
        "Borrowed: step 2.",
    ] {
        assert_has(&page, part);
    }
}
