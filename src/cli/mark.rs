//! `lifelab mark`: a folder of hand-ins into marks and a report.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{CommandError, Options, check, files, output};
use crate::classroom::ClassSettings;
use crate::classroom::feedback::{Author, Gradebook};
use crate::classroom::marking::{
    Dialect, Folder, FoundWork, Marker, Marks, Setup, UnmarkedCause, Worksheet,
};
use crate::tr;

const GRADESCOPE_FILE: &str = "results.json";

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Hand-ins, workspaces and zip files of both, at any depth; or one such file
    folder: PathBuf,
    /// The folder for marks.csv and report.html
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// The lesson to mark [default: the class's]
    #[arg(long, value_name = "NAME")]
    lesson: Option<String>,
    /// The class settings to mark by [default: your class.json]
    #[arg(long, value_name = "FILE")]
    class: Option<PathBuf>,
    /// Picks the boards of the generated checks. Students see those of seed 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Fills in Moodle's grading worksheet. One among the hand-ins is found without this
    #[arg(long, value_name = "FILE")]
    worksheet: Option<PathBuf>,
    /// Takes the comments and points from this gradebook, besides those in your workspace
    #[arg(long, value_name = "FILE", conflicts_with = "gradescope")]
    gradebook: Option<PathBuf>,
    /// Returns the marks: writes a file for each student, with their marks and comments
    #[arg(long = "return", conflicts_with = "gradescope")]
    returns: bool,
    /// Takes all files as one student's, and writes only Gradescope's results.json
    #[arg(long, conflicts_with = "worksheet")]
    gradescope: bool,
    #[command(flatten)]
    csv: CsvFlags,
}

#[derive(clap::Args)]
pub(super) struct CsvFlags {
    /// Writes tables with semicolons, as is the default in German
    #[arg(long)]
    german_csv: bool,
    /// Writes tables with commas, as is the default in English
    #[arg(long, conflicts_with = "german_csv")]
    comma_csv: bool,
}

impl CsvFlags {
    pub fn dialect(&self) -> Dialect {
        match (self.german_csv, self.comma_csv) {
            (true, _) => Dialect::Semicolon,
            (_, true) => Dialect::Comma,
            _ => Dialect::usual(),
        }
    }
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), CommandError> {
    let workspace = options.workspace();
    let class = match &arguments.class {
        Some(file) => Some(files::parse(file, ClassSettings::from_bytes)?),
        None => ClassSettings::find(&workspace)?,
    };
    let setup = Setup::new(&workspace, class, arguments.lesson.as_deref())?;
    let mut folder = files::open_folder(&arguments.folder)?;
    leave_out_own_files(&mut folder, arguments);
    if arguments.gradescope {
        let results = check::gradescope_results(&setup.find_one(&[folder]), arguments.seed);
        return files::write(&arguments.output.join(GRADESCOPE_FILE), results.as_bytes());
    }
    let mut gradebook: Gradebook = workspace.load_json(Gradebook::KEPT)?;
    if let Some(file) = &arguments.gradebook {
        gradebook.join(&files::parse(file, Gradebook::from_bytes)?);
    }
    let mut found = setup.find(&[folder]);
    found.lesson.translations.activate();
    if let Some(file) = &arguments.worksheet {
        found.worksheets = vec![files::parse(file, Worksheet::from_bytes)?];
    }
    for file in &found.unmarked {
        output::warn(&tr!(
            "Not marked: {file}. {reason}",
            file = file.title(),
            reason = file.reason
        ));
    }
    refuse_if_pointless(&found, &arguments.folder)?;
    let bar = output::progress_bar(found.submissions.len(), tr!("Marking"));
    let mut marks =
        Marks { gradebook, ..Marker::new(arguments.seed).mark_all(&found, || bar.inc(1)) };
    bar.finish_and_clear();
    write_results(&marks, arguments, options)?;
    if arguments.returns { return_marks(&mut marks, arguments, options) } else { Ok(()) }
}

/// The workspace's gradebook notes what was returned, so that a later file counts as newer.
fn return_marks(
    marks: &mut Marks,
    arguments: &Arguments,
    options: &Options,
) -> Result<(), CommandError> {
    let (author, mut gradebook) = (Author::unique(), std::mem::take(&mut marks.gradebook));
    for student in &marks.students {
        let feedback = gradebook.students.entry(student.submission.key.clone()).or_default();
        student.name().clone_into(&mut feedback.name);
        for (subject, assessment) in marks.assessments(student, feedback) {
            feedback.writer(&author).return_marks(&subject, Some(assessment));
        }
    }
    gradebook.save(&options.workspace(), Gradebook::KEPT)?;
    let (folder, files) = (arguments.output.join(Marks::RETURNS), marks.return_files(&gradebook));
    for file in &files {
        options.write_output(&folder.join(&file.name), file.json.as_bytes())?;
    }
    output::print(&tr!(
        "Wrote {count} return file into {folder}. Give each student only their own."
            | "Wrote {count} return files into {folder}. Give each student only their own.",
        count = files.len(),
        folder = folder.display()
    ))
}

/// The results of an earlier run, and the files that options name, are no hand-ins.
fn leave_out_own_files(folder: &mut Folder, arguments: &Arguments) {
    let Some(root) = folder.files.folder() else { return };
    let named = [&arguments.class, &arguments.worksheet].into_iter().flatten().cloned();
    let written = [Marks::SHEET_FILE, Marks::REPORT_FILE, Marks::WORKSHEET_FILE];
    let own = named.chain(written.map(|name| arguments.output.join(name)));
    let own: Vec<PathBuf> = own.filter_map(|path| path.canonicalize().ok()).collect();
    let holding = |name: &str| -> BTreeSet<PathBuf> {
        let files = folder.paths.iter().map(Path::new).filter(|path| path.ends_with(name));
        files.filter_map(Path::parent).map(Path::to_owned).collect()
    };
    let outputs = &holding(Marks::SHEET_FILE) & &holding(Marks::REPORT_FILE);
    let is_result = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut patterns = written.iter().filter_map(|it| it.split_once('.'));
        path.parent().is_some_and(|parent| outputs.contains(parent))
            && patterns.any(|(stem, ending)| name.starts_with(stem) && name.ends_with(ending))
    };
    folder.paths.retain(|path| !own.contains(&root.join(path)) && !is_result(Path::new(path)));
}

fn refuse_if_pointless(found: &FoundWork, folder: &Path) -> Result<(), CommandError> {
    let has_student =
        found.unmarked.iter().any(|it| it.cause != UnmarkedCause::NoWork || it.owner.is_some());
    if found.submissions.is_empty() && !has_student {
        return Err(CommandError::Input(tr!(
            "There are no hand-ins in {folder}. It should hold .lifelab files, students' workspaces or zip files of these.",
            folder = folder.display()
        )));
    }
    match found.wrong_lesson().zip(found.other_lesson.as_ref()) {
        Some((problem, lesson)) => Err(CommandError::Input(tr!(
            "{problem} To mark that, add: --lesson {lesson}",
            problem,
            lesson
        ))),
        None => Ok(()),
    }
}

fn write_results(
    marks: &Marks,
    arguments: &Arguments,
    options: &Options,
) -> Result<(), CommandError> {
    let (sheet, report) =
        (arguments.output.join(Marks::SHEET_FILE), arguments.output.join(Marks::REPORT_FILE));
    options.write_output(&sheet, &marks.sheet(arguments.csv.dialect()))?;
    options.write_output(&report, marks.report().as_bytes())?;
    if let Some(remark) = &marks.remark {
        output::print(remark)?;
    }
    output::print(&tr!(
        "Hand-ins marked: {marked}. Not marked: {unmarked}.\nWrote {sheet} and {report}.",
        marked = marks.students.len(),
        unmarked = marks.unmarked.len(),
        sheet = sheet.display(),
        report = report.display()
    ))?;
    for worksheet in marks.filled_worksheets() {
        let file = arguments.output.join(&worksheet.file_name);
        options.write_output(&file, &worksheet.csv)?;
        worksheet.remarks.iter().for_each(|remark| output::warn(remark));
        output::print(&tr!(
            "Wrote {file}. Upload it to Moodle as the grading worksheet.",
            file = file.display()
        ))?;
    }
    Ok(())
}
