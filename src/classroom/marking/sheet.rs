//! `marks.csv`: one row a student.

use super::setup::listed;
use super::submissions::notes_on;
use super::{Marks, Student, Unmarked};
use crate::base::language;
use crate::classroom::feedback::{Assessment, Criterion};
use crate::tr;

/// Where numbers have a decimal comma, Excel expects semicolons between the fields.
const SEMICOLON_LANGUAGES: &str = "bg ca cs da de el es et fi fr hr hu id is it lt lv nb nl nn no pl pt ro ru sk sl sr sv tr uk vi";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Comma,
    Semicolon,
}

impl Dialect {
    /// What the user's spreadsheet opens in columns, going by the language that they have chosen
    /// or else by the system's, even if lifelab does not speak that.
    pub fn usual() -> Self {
        let chosen = language::current();
        let system = sys_locale::get_locale().filter(|_| chosen == language::of_system());
        let code = system.unwrap_or(chosen);
        let is_spoken = |language| code.split(['-', '_']).next() == Some(language);
        if SEMICOLON_LANGUAGES.split(' ').any(is_spoken) { Self::Semicolon } else { Self::Comma }
    }

    /// Rows of equal length as CSV, in which no text can act as a formula.
    pub fn write(self, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
        let delimiter = match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
        };
        let mut format = csv::WriterBuilder::new();
        format.delimiter(delimiter).terminator(csv::Terminator::CRLF);
        // A spreadsheet that expects the other delimiter must not cut a text in two.
        format.quote_style(csv::QuoteStyle::NonNumeric);
        let defused = |row: Vec<String>| row.iter().map(|field| as_text(field)).collect();
        write_csv(&mut format, rows.into_iter().map(defused))
    }
}

impl Marks {
    /// Every number is whole, so no decimal mark can be misread. A step is 1 if passed, else 0.
    pub fn sheet(&self, dialect: Dialect) -> Vec<u8> {
        let header = self.header();
        // A student with marks has their other files in their notes, and so no second row.
        let has_no_row = |file: &&Unmarked| file.owner.as_ref().is_none_or(|it| !it.has_marks);
        let files: Vec<&Unmarked> = self.unmarked.iter().filter(has_no_row).collect();
        let unmarked =
            files.chunk_by(|a, b| a.owner.is_some() && a.owner == b.owner).map(|files| {
                let mut row = vec![String::new(); header.len() - 2];
                row[0] = files[0].owner.as_ref().map(|it| it.name.clone()).unwrap_or_default();
                let notes = match files {
                    [only] => tr!("Not marked. {reason}", reason = only.reason),
                    _ => notes_on(files.iter().copied()).join(" "),
                };
                row.extend([notes, files[0].place.clone()]);
                row
            });
        let students = self.students.iter().map(|student| self.row(student));
        let mut rows: Vec<_> =
            std::iter::once(header.clone()).chain(students).chain(unmarked).collect();
        let rubric = self.rubric_columns();
        for (index, row) in rows.iter_mut().enumerate().filter(|_| !rubric.is_empty()) {
            row.extend(
                rubric.get(index).cloned().unwrap_or_else(|| vec![String::new(); rubric[0].len()]),
            );
        }
        dialect.write(rows)
    }

    /// The header and each student's cells. There are none until the teacher has given anything.
    fn rubric_columns(&self) -> Vec<Vec<String>> {
        let assess =
            |student: &Student| self.assessments(student, student.feedback(&self.gradebook));
        let all: Vec<_> = self.students.iter().map(assess).collect();
        if !all.iter().flatten().any(|(_, marks)| marks.is_begun()) {
            return Vec::new();
        }
        let titles = Criterion::ALL.map(|it| format!("{} ({})", it.title(), it.most()));
        let after = [
            format!("{} (100)", tr!("Total")),
            tr!("Closing remark"),
            tr!("Best own mode or bot (100)"),
            tr!("Own modes and bots"),
        ];
        let number = |it: Option<u32>| it.map(|it| it.to_string()).unwrap_or_default();
        let cells = |assessments: &Vec<(String, Assessment)>| {
            let (lesson, own) = (&assessments[0].1, assessments[1..].iter().map(|it| &it.1));
            let points =
                Criterion::ALL.map(|it| number(lesson.points.get(&it).copied().map(u32::from)));
            let described = own.clone().map(|marks| {
                let rows =
                    marks.rows().into_iter().map(|(title, figure)| format!("{title} {figure}"));
                format!("{}: {}. {}", marks.title, listed(rows), marks.remark).trim_end().to_owned()
            });
            let best = number(own.filter_map(Assessment::total).max());
            let after = [
                number(lesson.total()),
                lesson.remark.clone(),
                best,
                described.collect::<Vec<_>>().join(" "),
            ];
            points.into_iter().chain(after).collect()
        };
        std::iter::once(titles.into_iter().chain(after).collect())
            .chain(all.iter().map(cells))
            .collect()
    }

    fn header(&self) -> Vec<String> {
        let steps = self.lesson.steps.iter().map(|step| match step.number {
            Some(number) => tr!("Step {number}", number),
            None => tr!("Extension {name}", name = step.key()),
        });
        let before = [tr!("Name"), tr!("Steps passed"), tr!("Out of"), tr!("Per cent")];
        let after = [tr!("Hints used"), tr!("Date"), tr!("Notes"), tr!("File")];
        before.into_iter().chain(steps).chain(after).collect()
    }

    fn row(&self, student: &Student) -> Vec<String> {
        let mark = self.mark(student);
        let steps = student.steps.iter().map(|mark| usize::from(mark.passed()));
        let hints = student.hints_used(&self.lesson);
        let numbers =
            [mark.passed, mark.out_of, mark.per_cent()].into_iter().chain(steps).chain([hints]);
        let mut row = vec![student.name().to_owned()];
        row.extend(numbers.map(|number| number.to_string()));
        let submission = &student.submission;
        row.extend([
            submission.date.clone(),
            self.notes(student).join(" "),
            submission.place.clone(),
        ]);
        row
    }
}

/// It starts with the byte-order mark without which Excel garbles umlauts.
pub(super) fn write_csv(
    format: &mut csv::WriterBuilder,
    rows: impl Iterator<Item = Vec<String>>,
) -> Vec<u8> {
    let mut writer = format.flexible(true).from_writer(Vec::from("\u{FEFF}"));
    for row in rows {
        writer.write_record(row).expect("writing to memory cannot fail");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

/// Spreadsheets run a field that starts like a formula, unless an apostrophe comes first.
fn as_text(field: &str) -> String {
    let field = field.replace(char::is_control, " ");
    let signs = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    if field.trim_start().starts_with(signs) { format!("'{field}") } else { field }
}
