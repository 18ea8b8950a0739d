//! `lifelab mark`: a folder of hand-ins into marks and a report.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Failure, Options, files, output};
use crate::lesson::marking::{Dialect, Found, Marker, Marks};
use crate::lesson::{ClassSettings, Lesson, MAIN_LESSON};
use crate::tr;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Hand-ins, workspaces and zip files of both, at any depth; or one such file
    folder: PathBuf,
    /// The folder for marks.csv and report.html
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    #[arg(long, value_name = "NAME", default_value = MAIN_LESSON)]
    lesson: String,
    /// Picks the boards of the generated checks. Students see those of seed 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Writes marks.csv for German spreadsheets, with semicolons
    #[arg(long)]
    german_csv: bool,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), Failure> {
    let workspace = options.workspace();
    let lesson = Arc::new(Lesson::load(&workspace, &arguments.lesson)?);
    let marker =
        Marker::new(lesson.clone(), &ClassSettings::load(&workspace)?)?.with_seed(arguments.seed);
    let (folder, paths) = files::open_folder(&arguments.folder)?;
    let found = Found::among(&folder, &paths, &lesson);
    if found.submissions.is_empty() && found.unmarked.is_empty() {
        return Err(Failure::Input(tr!(
            "There are no hand-ins in {folder}. It should hold .lifelab files, students' workspaces or zip files of these.",
            folder = arguments.folder.display()
        )));
    }
    let bar = output::progress_bar(found.submissions.len(), tr!("Marking"));
    let marks = marker.mark_all(&found, || bar.inc(1));
    bar.finish_and_clear();
    let dialect = if arguments.german_csv { Dialect::German } else { Dialect::Comma };
    let (sheet, report) =
        (arguments.output.join(Marks::SHEET_FILE), arguments.output.join(Marks::REPORT_FILE));
    options.write_output(&sheet, &marks.sheet(dialect))?;
    options.write_output(&report, marks.report().as_bytes())?;
    for file in &marks.unmarked {
        output::warn(&tr!("Not marked: {file}. {reason}", file = file.place, reason = file.reason));
    }
    output::print(&tr!(
        "Hand-ins marked: {marked}. Not marked: {unmarked}.\nWrote {sheet} and {report}.",
        marked = marks.students.len(),
        unmarked = marks.unmarked.len(),
        sheet = sheet.display(),
        report = report.display()
    ))
}
