//! `lifelab check`: runs the checks of a step, a lesson or a mode.

mod formats;
mod gradescope;
mod text;
mod watch;

use std::io::IsTerminal;

pub(super) use gradescope::results_of as gradescope_results;

use super::hint::command_for;
use super::{CommandError, Options, feedback, output};
use crate::base::{Diagnostic, Severity, Source};
use crate::classroom::marking::Provenance;
use crate::classroom::{ClassSettings, lessons};
use crate::lesson::{
    CheckJob, Lesson, LessonError, Mark, Progress, Report, Scheme, Status, Step, StepProgress,
    Work, in_parallel,
};
use crate::mode::Mode;
use crate::remote::api::work;
use crate::tr;
use crate::workspace::Workspace;

#[derive(Clone, clap::Args)]
pub(super) struct Arguments {
    /// A step's number or an extension's name; with --mode, the name of a file of checks
    #[arg(allow_negative_numbers = true)]
    step: Option<String>,
    /// Runs again whenever a script is saved
    #[arg(long)]
    watch: bool,
    #[arg(long, value_enum, default_value_t = OutputFormat::Text)]
    format: OutputFormat,
    /// The lesson whose checks to run [default: the class's]
    #[arg(long, value_name = "NAME")]
    lesson: Option<String>,
    /// Runs a mode's own checks on your copy of it
    #[arg(long, value_name = "NAME", conflicts_with = "lesson")]
    mode: Option<String>,
    /// Picks other boards for the generated checks
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum OutputFormat {
    Text,
    Json,
    Junit,
    Gradescope,
}

/// The results of one run.
struct CheckRun {
    /// The lesson's or the mode's.
    name: String,
    mode: Mode,
    sections: Vec<Section>,
    /// Only for a whole lesson.
    mark: Option<Mark>,
    /// Whether one section was asked for.
    is_single: bool,
    /// The command that checks one section, without the section's key.
    command: String,
    /// What to do after one step's checks.
    way_on: Option<String>,
}

/// One step, or one file of a mode's checks.
struct Section {
    kind: SectionKind,
    key: String,
    title: String,
    /// The student's file, or a mode's file of checks.
    file: String,
    progress: StepProgress,
    /// Whether it is a step that the class's route leaves out.
    is_off_route: bool,
    is_missing: bool,
    /// About the student's own files.
    warnings: Vec<Diagnostic>,
    /// Whether the file differs from its starter.
    is_begun: bool,
    report: Report,
    /// What the teacher is told of a student in this step.
    status: Option<work::Status>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SectionKind {
    Step(u32),
    Extension,
    OfMode,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), CommandError> {
    let workspace = options.workspace();
    if arguments.watch {
        return watch::run(arguments, &workspace);
    }
    let fetch =
        (arguments.format == OutputFormat::Text).then(|| feedback::Fetch::start(&workspace));
    let checked = check(arguments, &workspace, &[])?;
    output::print(&written(&checked, arguments, &workspace)?)?;
    if let Some(fetch) = fetch {
        // The exit status is that of the checks.
        let printed = fetch.finish(&workspace).and_then(|()| feedback::print_unread(&workspace));
        if let Err(CommandError::Input(problem)) = printed {
            output::warn(&problem);
        }
    }
    checked.verdict()
}

fn written(
    checked: &CheckRun,
    arguments: &Arguments,
    workspace: &Workspace,
) -> Result<String, CommandError> {
    match arguments.format {
        OutputFormat::Text => Ok(text::written(checked, is_coloured())),
        OutputFormat::Json => Ok(formats::json(checked)),
        OutputFormat::Junit => formats::junit(checked),
        OutputFormat::Gradescope => {
            let with_known_seed =
                || check(&Arguments { seed: 0, ..arguments.clone() }, workspace, &[]);
            let practice = (arguments.seed != 0).then(with_known_seed).transpose()?;
            Ok(gradescope::results(checked, practice.as_ref(), &[]))
        }
    }
}

/// Runs the checks, apart from the sections in `known`, whose results still hold.
fn check(
    arguments: &Arguments,
    workspace: &Workspace,
    known: &[&Section],
) -> Result<CheckRun, CommandError> {
    match &arguments.mode {
        Some(mode) => check_mode(mode, arguments, workspace),
        None => check_lesson(arguments, workspace, known),
    }
}

fn check_lesson(
    arguments: &Arguments,
    workspace: &Workspace,
    known: &[&Section],
) -> Result<CheckRun, CommandError> {
    // Gradescope's marks are the teacher's, so settings that came with a hand-in do not count.
    let class = match arguments.format {
        OutputFormat::Gradescope => ClassSettings::find(workspace)?,
        _ => ClassSettings::in_use(workspace)?,
    };
    if let Some(class) = &class {
        class.check(workspace)?;
    }
    let class = class.unwrap_or_default();
    let lesson =
        class.load_lesson(workspace, arguments.lesson.as_ref().unwrap_or(&class.lesson))?;
    lesson.translations.activate();
    let scheme = class.scheme(&lesson)?;
    let steps: Vec<&Step> = match &arguments.step {
        Some(typed) => vec![lesson.find(typed)?],
        None => lesson.steps.iter().collect(),
    };
    if workspace.list(&lesson.name).is_empty() {
        lessons::prepare(workspace, &lesson)?;
        output::warn(&tr!(
            "Your scripts for this lesson are in {folder}.",
            folder = workspace.shown(&lesson.name)
        ));
    }
    let work = Work::load(workspace, &lesson);
    let reports = in_parallel(&steps, |step| match known.iter().find(|it| it.file == step.file) {
        Some(section) => section.report.clone(),
        None => lesson.job(step, &work).with_seed(arguments.seed).run(),
    });
    let mut results = steps.iter().zip(&reports);
    let recorded = results
        .try_for_each(|(step, report)| lesson.record(workspace, step, &work, report).map(drop));
    if let Err(error) = recorded {
        output::warn(&tr!("Your progress was not saved. {reason}", reason = error));
    }
    let progress = Progress::load(workspace, &lesson.name).unwrap_or_default();
    let results = steps.iter().copied().zip(reports).collect();
    let mut checked = CheckRun::of_lesson(&lesson, &scheme, &work, &progress, results);
    if arguments.step.is_some() {
        (checked.is_single, checked.mark) = (true, None);
        checked.way_on = way_on(&checked.sections[0], &lesson, steps[0], &progress, &class);
    }
    if lesson.name != class.lesson {
        checked.command += &format!(" --lesson {}", lesson.name);
    }
    Ok(checked)
}

/// After a pass the next step, and else the step's hints.
fn way_on(
    section: &Section,
    lesson: &Lesson,
    step: &Step,
    progress: &Progress,
    class: &ClassSettings,
) -> Option<String> {
    if !section.passed() {
        let command = command_for("hint", lesson, step, class);
        return (!section.is_missing)
            .then(|| tr!("For the task and a hint, run: {command}", command));
    }
    let Some(next) = progress.next_to_do(lesson, step).map(|place| &lesson.steps[place]) else {
        return Some(tr!("No step is left to do. To pack your work, run: lifelab hand-in"));
    };
    let command = command_for("hint", lesson, next, class) + " --task";
    Some(tr!("Next is {step}. For its task, run: {command}", step = next.heading(), command))
}

fn check_mode(
    name: &str,
    arguments: &Arguments,
    workspace: &Workspace,
) -> Result<CheckRun, CommandError> {
    let mode = Mode::load(workspace, name).map_err(LessonError::from)?;
    crate::mode::translations(workspace, name).activate();
    let mut jobs = CheckJob::of_mode(workspace, name).map_err(LessonError::from)?;
    let titles = jobs.iter().map(|job| job.title.as_str()).collect::<Vec<_>>().join(", ");
    if jobs.is_empty() {
        let folder = workspace.shown(&format!("modes/{name}/checks"));
        return Err(CommandError::Input(tr!(
            "This mode has no checks yet. Write some in a .rhai file in {folder}.",
            folder
        )));
    }
    if let Some(typed) = &arguments.step {
        jobs.retain(|job| job.title == *typed);
        if jobs.is_empty() {
            return Err(CommandError::Input(tr!(
                "The mode {mode} has no checks called \"{name}\". Choose one of these: {names}.",
                mode = name,
                name = typed,
                names = titles
            )));
        }
    }
    let mode_warnings = warnings(&mode.sources, |_| true);
    let sections = in_parallel(&jobs, |job| Section {
        kind: SectionKind::OfMode,
        key: job.title.clone(),
        title: job.title.clone(),
        file: job.checks.name.clone(),
        progress: StepProgress::default(),
        is_off_route: false,
        is_missing: false,
        warnings: mode_warnings.clone(),
        is_begun: true,
        status: None,
        report: job.clone().with_seed(arguments.seed).run(),
    });
    let command = format!("lifelab check --mode {name}");
    let is_single = sections.len() == 1;
    let name = name.to_owned();
    Ok(CheckRun { name, mode, mark: None, is_single, sections, command, way_on: None })
}

/// The lints of the user's own files. Errors are left out, because the checks report them.
fn warnings(sources: &[Source], is_own: impl Fn(&str) -> bool) -> Vec<Diagnostic> {
    let mut problems = crate::analysis::lint(sources, &crate::check::environment());
    problems.retain(|problem| problem.severity == Severity::Warning && is_own(&problem.file));
    problems
}

fn is_coloured() -> bool {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    // The old console of Windows prints the codes as they are; its Terminal sets this variable.
    let understands = !cfg!(windows) || std::env::var_os("WT_SESSION").is_some();
    std::io::stdout().is_terminal() && understands && !is_refused
}

impl CheckRun {
    fn of_lesson(
        lesson: &Lesson,
        scheme: &Scheme,
        work: &Work,
        progress: &Progress,
        results: Vec<(&Step, Report)>,
    ) -> Self {
        let is_begun = |step: &Step| Provenance::of(lesson, step, work).is_begun();
        let section = |(step, report): (&Step, Report)| Section {
            kind: step.number.map_or(SectionKind::Extension, SectionKind::Step),
            key: step.key(),
            title: step.heading(),
            file: step.file.clone(),
            progress: progress.of(step).clone(),
            is_off_route: scheme.leaves_out(step),
            is_missing: !work.has(&step.file),
            warnings: warnings(&lesson.sources(work, step), |file| work.has(file)),
            is_begun: is_begun(step),
            status: Some(
                work::Status::in_step(lesson, scheme, progress, step)
                    .with_checks(&report, is_begun(step)),
            ),
            report,
        };
        let sections: Vec<Section> = results.into_iter().map(section).collect();
        let passes = |step: &Step| sections.iter().any(|it| it.file == step.file && it.passed());
        Self {
            name: lesson.name.clone(),
            mode: lesson.mode.clone(),
            mark: Some(scheme.mark(lesson, passes)),
            is_single: false,
            command: "lifelab check".to_owned(),
            way_on: None,
            sections,
        }
    }

    /// Nobody has to do a step off the route, or an extension that they have not begun. These
    /// fail only when they are asked for.
    fn is_left_out(&self, section: &Section) -> bool {
        let is_optional =
            section.is_off_route || section.kind == SectionKind::Extension && !section.is_begun;
        is_optional && !self.is_single
    }

    fn verdict(&self) -> Result<(), CommandError> {
        if let [section] = &self.sections[..]
            && let Some((_, failure)) = section.report.failures().find(|_| section.is_missing)
        {
            return Err(CommandError::Input(failure.lines().join("\n")));
        }
        let fails = |section: &Section| !section.passed() && !self.is_left_out(section);
        if self.sections.iter().any(fails) {
            Err(CommandError::Script(String::new()))
        } else {
            Ok(())
        }
    }

    /// A step's results depend on no other step's file.
    fn unaffected_by(&self, changed: &[String]) -> Vec<&Section> {
        let is_a_step = |path: &String| self.sections.iter().any(|section| section.file == *path);
        let only_steps = changed.iter().all(is_a_step);
        self.sections.iter().filter(|it| only_steps && !changed.contains(&it.file)).collect()
    }
}

impl Section {
    fn passed(&self) -> bool {
        self.report.status() == Status::Passed
    }
}
