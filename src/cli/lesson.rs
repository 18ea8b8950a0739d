//! `lifelab lesson`: starts, proves and prints lessons.

use std::path::{Path, PathBuf};

use super::{CommandError, Options, output};
use crate::classroom::{ClassSettings, lessons};
use crate::lesson::{self, Lesson, Verification};
use crate::tr;
use crate::workspace::Workspace;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Proves a lesson sound: its starters, solutions, checks and texts
    Verify {
        /// A lesson's folder or name [default: the shipped lessons]
        dir: Option<PathBuf>,
        /// Picks other boards for the generated checks
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// Verifies only this step
        #[arg(long, value_name = "STEP", requires = "dir")]
        step: Option<String>,
    },
    /// Starts a lesson of your own in a new folder, and adds it to the app
    New { dir: PathBuf },
    /// Adds a step to a lesson of your own: a task, a starter, a reference and checks
    AddStep {
        /// The lesson's folder or name
        dir: PathBuf,
        /// The step's title, such as "Spread the fire"
        #[arg(required = true)]
        title: Vec<String>,
    },
    /// Writes a lesson's tasks as a web page to print
    Handout {
        /// [default: the class's lesson]
        #[arg(long, value_name = "NAME")]
        lesson: Option<String>,
        /// [default: standard output]
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Adds the hints at the end
        #[arg(long)]
        hints: bool,
    },
}

pub(super) fn run(command: &Command, options: &Options) -> Result<(), CommandError> {
    let workspace = options.workspace();
    match command {
        Command::Verify { dir, seed, step } => {
            verify(dir.as_deref(), step.as_deref(), *seed, &workspace)
        }
        Command::New { dir } => {
            let name = Lesson::create_in_folder(&workspace, &lessons::bundled(&workspace), dir)?;
            output::print(&tr!(
                "Made the lesson \"{name}\" in {folder}. It is on the app's home screen.\nAfter each change, prove it sound with: lifelab lesson verify \"{folder}\"",
                name,
                folder = dir.display()
            ))
        }
        Command::AddStep { dir, title } => add_step(dir, &title.join(" "), &workspace),
        Command::Handout { lesson, output, hints } => {
            let class = ClassSettings::load(&workspace)?;
            let lesson = lessons::load(&workspace, lesson.as_ref().unwrap_or(&class.lesson))?;
            let page =
                lesson.handout(&class.scheme(&lesson)?, *hints, &lesson.mode.program()?.states());
            let Some(file) = output else { return output::print(&page) };
            options.write_output(file, page.as_bytes())?;
            output::print(&tr!(
                "Wrote {file}. Open it in a browser to print it.",
                file = file.display()
            ))
        }
    }
}

fn add_step(dir: &Path, title: &str, workspace: &Workspace) -> Result<(), CommandError> {
    let by_name = Lesson::folder_of(workspace, &dir.to_string_lossy());
    let folder = by_name.filter(|_| !Lesson::is_in_folder(dir)).unwrap_or_else(|| dir.to_owned());
    let step = Lesson::add_step(&folder, title)?;
    let [task, starter, reference, checks] = step.files.map(|file| folder.join(file));
    output::print(&tr!(
        "Made step {number}. Change its four files:\n  the task:      {task}\n  the starter:   {starter}\n  the reference: {reference}\n  the checks:    {checks}\nCall its function in the mode's scripts, so that it shows in the game. Then run:\n  lifelab lesson verify \"{folder}\" --step {number}",
        number = step.number,
        task = task.display(),
        starter = starter.display(),
        reference = reference.display(),
        checks = checks.display(),
        folder = folder.display()
    ))
}

fn verify(
    dir: Option<&Path>,
    step: Option<&str>,
    seed: u64,
    workspace: &Workspace,
) -> Result<(), CommandError> {
    let is_called =
        |dir: &Path| lessons::names(workspace).into_iter().find(|name| dir == Path::new(name));
    let loaded = match dir {
        None => lesson::shipped_names().iter().map(|name| lessons::load(workspace, name)).collect(),
        Some(dir) => match is_called(dir) {
            _ if Lesson::is_in_folder(dir) => vec![Lesson::in_folder(dir)],
            Some(name) => vec![lessons::load(workspace, &name)],
            None => return Lesson::in_folder(dir).map(drop).map_err(CommandError::from),
        },
    };
    let mut is_sound = true;
    for lesson in loaded {
        // A missing file is one of the things that this command is there to find.
        let lesson = lesson.map_err(|error| CommandError::Script(error.to_string()))?;
        let only = step.map(|step| lesson.find(step)).transpose()?;
        let verification = Verification::of(&lesson, only, seed);
        is_sound &= verification.faults.is_empty();
        for line in verification.lines().into_iter().chain([verification.verdict()]) {
            output::print(&line)?;
        }
    }
    if is_sound { Ok(()) } else { Err(CommandError::Script(String::new())) }
}
