//! `lifelab mark`: a folder of hand-ins into marks and a report.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::{ProgressBar, ProgressStyle};

use super::{Failure, Options, files, output};
use crate::lesson::marking::{Dialect, Found, Marker, Marks};
use crate::lesson::{ClassSettings, Lesson, MAIN_LESSON};
use crate::tr;
use crate::workspace::Workspace;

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
    let marker = Marker::new(lesson.clone(), arguments.seed, &ClassSettings::load(&workspace)?)?;
    let (folder, paths) = open_folder(&arguments.folder)?;
    let found = Found::among(&folder, &paths, &lesson);
    if found.submissions.is_empty() && found.unmarked.is_empty() {
        return Err(Failure::Input(tr!(
            "There are no hand-ins in {folder}. It should hold .lifelab files, students' workspaces or zip files of these.",
            folder = arguments.folder.display()
        )));
    }
    let marks = mark_with_progress(&marker, &found);
    let dialect = if arguments.german_csv { Dialect::German } else { Dialect::Comma };
    let (sheet, report) =
        (arguments.output.join(Marks::SHEET_FILE), arguments.output.join(Marks::REPORT_FILE));
    files::write(&sheet, &marks.sheet(dialect))?;
    files::write(&report, marks.report().as_bytes())?;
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

/// A folder with the paths of its files. A single file counts as a folder that holds only it.
pub(super) fn open_folder(path: &Path) -> Result<(Workspace, Vec<String>), Failure> {
    let unreadable = |error| {
        Failure::Input(tr!(
            "Could not read {file}. {reason}",
            file = path.display(),
            reason = error
        ))
    };
    let whole = path.canonicalize().map_err(unreadable)?;
    if let (true, Some(folder), Some(name)) = (whole.is_file(), whole.parent(), whole.file_name()) {
        return Ok((
            Workspace::on_disk(folder.to_owned()),
            vec![name.to_string_lossy().into_owned()],
        ));
    }
    whole.read_dir().map_err(unreadable)?;
    let folder = Workspace::on_disk(whole);
    let paths = folder.list("");
    Ok((folder, paths))
}

/// The bar shows only at a terminal.
fn mark_with_progress(marker: &Marker, found: &Found) -> Marks {
    let bar = ProgressBar::new(found.submissions.len() as u64).with_message(tr!("Marking"));
    if let Ok(style) = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}") {
        bar.set_style(style);
    }
    bar.tick();
    let marks = marker.mark_all(found, || bar.inc(1));
    bar.finish_and_clear();
    marks
}
