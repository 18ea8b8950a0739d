//! Moodle's offline grading worksheet: read as downloaded, and given back ready to upload.

use maud::Render;

use super::names::is_same;
use super::platform::{Account, Platform};
use super::setup::listed;
use super::sheet::write_csv;
use super::{Marks, Student};
use crate::base::bytes_to_text;
use crate::classroom::table::{Row, Table, column};
use crate::lesson::{LessonError, Mark};
use crate::tr;

// The titles of the columns in an English and a German Moodle.
const ID: [&str; 2] = ["Identifier", "ID"];
const NAME: [&str; 2] = ["Full name", "Vollständiger Name"];
const GROUP: [&str; 2] = ["Group", "Gruppe"];
const GRADE: [&str; 2] = ["Grade", "Bewertung"];
const MAXIMUM: [&str; 2] = ["Maximum grade", "Bestwertung"];
const MODIFIED: [&str; 2] = ["Last modified (grade)", "Zuletzt geändert (Bewertung)"];
const FEEDBACK: [&str; 2] = ["Feedback comments", "Feedback als Kommentar"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worksheet {
    header: Vec<String>,
    /// Each is as long as the header.
    rows: Vec<Vec<String>>,
}

pub struct FilledWorksheet {
    pub file_name: String,
    pub csv: Vec<u8>,
    /// What was left open, and why.
    pub remarks: Vec<String>,
}

impl Worksheet {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LessonError> {
        Self::parse(&bytes_to_text(bytes)).ok_or_else(|| {
            LessonError(tr!(
                "It is no grading worksheet of an English or German Moodle, which has the columns Identifier, Grade and Maximum grade. Download it from the assignment's list of submissions."
            ))
        })
    }

    /// Moodle writes commas. A spreadsheet that has saved the file again may not have.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let Table { header, rows } = Table::find(text, |row| {
            let has = |titles| column(row, titles).is_some();
            has(ID) && has(GRADE) && (has(MAXIMUM) || has(MODIFIED))
        })?;
        let padded = |Row { mut fields, .. }| {
            fields.resize(header.len(), String::new());
            fields
        };
        Some(Self { rows: rows.into_iter().map(padded).collect(), header })
    }

    fn field<'a>(&self, row: &'a [String], titles: [&str; 2]) -> &'a str {
        column(&self.header, titles).map_or("", |index| row[index].trim())
    }

    fn name<'a>(&self, row: &'a [String]) -> &'a str {
        // With anonymous submissions there are no names.
        Some(self.field(row, NAME)).filter(|name| !name.is_empty()).unwrap_or(self.field(row, ID))
    }

    /// The indexes of a student's row, or of all rows of a group. `accounts` are the class's.
    fn rows_of(&self, name: &str, account: Option<&Account>, accounts: &[&Account]) -> Vec<usize> {
        let rows_where = |test: &dyn Fn(&[String]) -> bool| -> Vec<usize> {
            (0..self.rows.len()).filter(|index| test(&self.rows[*index])).collect()
        };
        let mut named = rows_where(&|row| is_same(self.field(row, NAME), name));
        if named.len() > 1 {
            named.clear();
        }
        let Some(account) = account.filter(|account| account.platform == Platform::Moodle) else {
            return named;
        };
        // A group's folder has the group's number, which a participant may have as well.
        let members = rows_where(&|row| is_same(self.field(row, GROUP), name));
        if !members.is_empty() {
            return members;
        }
        // "Participant 123", or "Teilnehmer/in123".
        let is_no_digit = |letter: char| !letter.is_ascii_digit();
        let is_row_of = |row: &[String], account: &Account| {
            self.field(row, ID).trim_start_matches(is_no_digit) == account.id
        };
        let numbered = rows_where(&|row| is_row_of(row, account));
        // The row may be a namesake's.
        named.retain(|index| !accounts.iter().any(|it| is_row_of(&self.rows[*index], it)));
        if numbered.is_empty() { named } else { numbered }
    }

    /// A grade that is there already stays, and so do the teacher's own words in a comment.
    fn filled(&self, marks: &Marks) -> (Vec<u8>, Vec<String>) {
        let mut owners: Vec<Vec<&Student>> = vec![Vec::new(); self.rows.len()];
        let (mut unlisted, mut open, mut kept, mut scaled) = (vec![], vec![], vec![], vec![]);
        let marked = marks.students.iter().filter_map(|it| it.submission.account.as_ref());
        let unmarked = marks.unmarked.iter().filter_map(|it| it.owner.as_ref()?.account.as_ref());
        let accounts: Vec<&Account> = marked.chain(unmarked).collect();
        for student in &marks.students {
            let rows = self.rows_of(student.name(), student.submission.account.as_ref(), &accounts);
            if rows.is_empty() {
                unlisted.push(student.name());
            }
            rows.into_iter().for_each(|row| owners[row].push(student));
        }
        let mut rows = self.rows.clone();
        for ((row, before), mut owners) in rows.iter_mut().zip(&self.rows).zip(owners) {
            let name = self.name(before);
            if owners.len() > 1 {
                owners.retain(|student| student.submission.account.is_some());
            }
            let [student] = owners[..] else {
                open.push(name);
                continue;
            };
            let grade = self.grade(before, marks.mark(student));
            let given = self.field(before, GRADE);
            if !["", "-"].contains(&given) {
                if grade.as_deref().and_then(number) != number(given) {
                    kept.push(name);
                }
                continue;
            }
            match column(&self.header, GRADE).zip(grade) {
                Some((index, grade)) => row[index] = grade,
                None => scaled.push(name),
            }
            if let Some(index) = column(&self.header, FEEDBACK) {
                // Moodle shows a comment as HTML.
                let comment = marks.feedback(student).render().into_string();
                let own = marks.without_feedback(student, &row[index]);
                row[index] = format!("{own} {comment}").trim().to_owned();
            }
        }
        let remarks = [
            (unlisted, tr!("Marked, but not found in the worksheet:")),
            (open, tr!("Left empty in the worksheet, because no work of theirs was marked:")),
            (
                kept,
                tr!(
                    "The worksheet has another grade already, which was kept. Empty it to get the new one:"
                ),
            ),
            (
                scaled,
                tr!("The worksheet has a scale or no maximum grade, so choose the grade yourself:"),
            ),
        ];
        let remarks = remarks.into_iter().filter(|(names, _)| !names.is_empty());
        let remarks = remarks.map(|(names, text)| format!("{text} {}.", listed(names))).collect();
        let rows = std::iter::once(self.header.clone()).chain(rows);
        (write_csv(&mut csv::WriterBuilder::new(), rows), remarks)
    }

    /// The mark's share of the row's maximum, with the decimal mark of this Moodle.
    fn grade(&self, row: &[String], mark: Mark) -> Option<String> {
        let written = self.field(row, MAXIMUM);
        let maximum = number(written).filter(|maximum| maximum.is_finite() && *maximum > 0.0)?;
        let share = mark.passed as f64 / mark.out_of.max(1) as f64;
        // Moodle skips a grade that rounding has lifted above the maximum.
        let grade = (maximum * share * 100.0).round().min((maximum * 100.0 + 1e-6).floor()) / 100.0;
        let is_german = column(&self.header, [GRADE[1]; 2]).is_some();
        let has_comma = written.contains(',') || is_german && !written.contains('.');
        Some(format!("{grade:.2}").replace('.', if has_comma { "," } else { "." }))
    }
}

impl Marks {
    pub const WORKSHEET_FILE: &str = "worksheet.csv";

    pub fn filled_worksheets(&self) -> Vec<FilledWorksheet> {
        let filled = |(number, worksheet): (usize, &Worksheet)| {
            let file_name = match number {
                1 => Self::WORKSHEET_FILE.to_owned(),
                _ => Self::WORKSHEET_FILE.replace('.', &format!("-{number}.")),
            };
            let (csv, remarks) = worksheet.filled(self);
            FilledWorksheet { file_name, csv, remarks }
        };
        (1..).zip(&self.worksheets).map(filled).collect()
    }
}

fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok()
}
