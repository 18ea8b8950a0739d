//! `marks.csv`: one row a student.

use super::{Marks, Student};
use crate::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Comma,
    /// Semicolons, and the byte-order mark without which Excel garbles umlauts.
    German,
}

impl Dialect {
    /// Rows of equal length as CSV, in which no text can act as a formula.
    pub fn write(self, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
        let (delimiter, start) = match self {
            Self::Comma => (b',', ""),
            Self::German => (b';', "\u{FEFF}"),
        };
        let mut writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(csv::Terminator::CRLF)
            // A spreadsheet that expects the other delimiter must not cut a text in two.
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(Vec::from(start));
        for row in rows {
            // Writing to memory cannot fail.
            writer.write_record(row.iter().map(|field| as_text(field))).ok();
        }
        writer.into_inner().unwrap_or_default()
    }
}

impl Marks {
    /// Every number is whole, so no decimal mark can be misread. A step is 1 if passed, else 0.
    pub fn sheet(&self, dialect: Dialect) -> Vec<u8> {
        let header = self.header();
        let unmarked = self.unmarked.iter().map(|file| {
            let mut row = vec![String::new(); header.len() - 2];
            row.extend([tr!("Not marked. {reason}", reason = file.reason), file.place.clone()]);
            row
        });
        let students = self.students.iter().map(|student| self.row(student));
        dialect.write(std::iter::once(header.clone()).chain(students).chain(unmarked))
    }

    fn header(&self) -> Vec<String> {
        let steps = self.lesson.steps.iter().map(|step| match step.number {
            Some(number) => tr!("Step {number}", number = number),
            None => tr!("Extension {name}", name = step.key()),
        });
        let before = [tr!("Name"), tr!("Steps passed"), tr!("Out of"), tr!("Per cent")];
        let after = [tr!("Hints used"), tr!("Notes"), tr!("File")];
        before.into_iter().chain(steps).chain(after).collect()
    }

    fn row(&self, student: &Student) -> Vec<String> {
        let (score, most) = (self.score(student), self.route.len());
        let per_cent = (100 * score + most / 2).checked_div(most).unwrap_or(0);
        let steps = student.steps.iter().map(|mark| usize::from(mark.passed()));
        let hints = student.hints_used(&self.lesson);
        let numbers = [score, most, per_cent].into_iter().chain(steps).chain([hints]);
        let mut row = vec![student.name().to_owned()];
        row.extend(numbers.map(|number| number.to_string()));
        row.extend([student.notes(&self.lesson).join(" "), student.submission.place.clone()]);
        row
    }
}

/// Spreadsheets run a field that starts like a formula, unless an apostrophe comes first.
fn as_text(field: &str) -> String {
    let field = field.replace(char::is_control, " ");
    let signs = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    if field.trim_start().starts_with(signs) { format!("'{field}") } else { field }
}
