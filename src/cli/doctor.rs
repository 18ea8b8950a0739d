//! `lifelab doctor`: whether this machine and account can run a class.

use std::path::Path;

use super::{CommandError, Options, output};
use crate::lesson::{Lesson, MAIN_LESSON, Status, Work};
use crate::server::store::Store;
use crate::server::{AssistantFile, Site};
use crate::tr;
use crate::ui::graphics::{self, NoWindow};
use crate::workspace::{Settings, Workspace};

/// One thing that was tried.
enum Diagnosis {
    Ok(String),
    /// A class can work around it.
    Note(String),
    Problem(String),
}

pub(super) fn run(options: &Options) -> Result<(), CommandError> {
    let workspace = options.workspace();
    let data = std::env::var_os("LIFELAB_DATA").map_or_else(Store::usual_folder, Into::into);
    let (saving, settings, classes) =
        (|| saving(&workspace), || settings(&workspace), || classes(&data));
    let mut trials: Vec<&dyn Fn() -> Diagnosis> = vec![&program, &saving, &settings, &checks];
    if data.join(Store::FILE).exists() {
        trials.push(&classes);
    }
    trials.push(&window);
    let (mut limited, mut faulty) = (false, false);
    // Each line is printed at once: a broken graphics driver can end the process.
    for trial in trials {
        let diagnosis = trial();
        limited |= matches!(diagnosis, Diagnosis::Note(_));
        faulty |= matches!(diagnosis, Diagnosis::Problem(_));
        output::print(&diagnosis.line())?;
    }
    let verdict = match (faulty, limited) {
        (true, _) => tr!("This machine is not ready for a class. Mend each problem above."),
        (false, true) => tr!("This machine can run a class, with the limits noted above."),
        (false, false) => tr!("This machine is ready for a class."),
    };
    output::print(&format!("\n{verdict}"))?;
    if faulty { Err(CommandError::Script(String::new())) } else { Ok(()) }
}

impl Diagnosis {
    fn line(&self) -> String {
        let (word, text) = match self {
            Self::Ok(text) => (tr!("ok"), text),
            Self::Note(text) => (tr!("note"), text),
            Self::Problem(text) => (tr!("PROBLEM"), text),
        };
        format!("{word:8} {}", text.replace('\n', "\n         "))
    }
}

fn program() -> Diagnosis {
    Diagnosis::Ok(tr!(
        "This is lifelab {version} for {system}. It is one file, writes nothing beside itself and needs no admin rights.",
        version = env!("CARGO_PKG_VERSION"),
        system = format!("{} ({})", std::env::consts::OS, std::env::consts::ARCH)
    ))
}

/// A workspace that is not there yet is not made: the nearest folder above it is tried instead.
fn saving(workspace: &Workspace) -> Diagnosis {
    let folder = workspace.folder().unwrap_or(Path::new("."));
    let nearest = folder.ancestors().find(|place| place.exists()).unwrap_or(folder);
    let (trial, name) = (Workspace::on_disk(nearest.to_owned()), ".lifelab-doctor");
    let shown = folder.display();
    match trial.write(name, "A trial by lifelab doctor.").and_then(|()| trial.remove(name)) {
        Err(mut error) => {
            error.file = shown.to_string();
            Diagnosis::Problem(error.to_string())
        }
        Ok(()) => Diagnosis::Ok(tr!(
            "Work can be saved in the workspace {folder}.\nIf this account is wiped at log-out, choose a network drive or a stick with --workspace DIR.",
            folder = shown
        )),
    }
}

fn settings(workspace: &Workspace) -> Diagnosis {
    match workspace.read_json::<Settings>(Settings::FILE) {
        Ok(_) => Diagnosis::Ok(tr!(
            "The settings can be read. The language is \"{code}\".",
            code = crate::base::language::current()
        )),
        Err(error) => Diagnosis::Note(error.to_string()),
    }
}

fn checks() -> Diagnosis {
    let nothing = Workspace::in_memory();
    let lesson = match Lesson::load(&nothing, MAIN_LESSON) {
        Ok(lesson) => lesson,
        Err(error) => return Diagnosis::Problem(error.to_string()),
    };
    let mut work = Work::load(&nothing, &lesson);
    for step in &lesson.steps {
        work.set(&step.file, &step.reference.text);
    }
    let passes = |step| lesson.job(step, &work).run().status() == Status::Passed;
    if lesson.steps.iter().take(3).all(passes) {
        Diagnosis::Ok(tr!("Scripts run, and checks work with or without a window."))
    } else {
        Diagnosis::Problem(tr!(
            "The lesson's own solutions fail their checks. Copy the program again from its source."
        ))
    }
}

/// Only for an account that has served a class.
fn classes(data: &Path) -> Diagnosis {
    let opened = Store::open(data).and_then(|_| AssistantFile::in_folder(data).read());
    match (opened, Site::built_in().advice()) {
        (Err(error), _) => Diagnosis::Problem(error.to_string()),
        (Ok(_), Some(advice)) => Diagnosis::Note(advice),
        (Ok(_), None) => Diagnosis::Ok(tr!(
            "The classes in {folder} can be served, to browsers too.",
            folder = data.display()
        )),
    }
}

fn window() -> Diagnosis {
    match graphics::try_out() {
        Ok(version) => Diagnosis::Ok(tr!("A window opens, with OpenGL {version}.", version)),
        // This terminal has none, as over ssh. The machine may well have one.
        Err(error @ NoWindow::Display(_)) => Diagnosis::Note(error.to_string()),
        Err(error) => Diagnosis::Problem(error.to_string()),
    }
}
