//! `lifelab hint`: a step's task, and one more of its hints.

use super::{CommandError, Options, output};
use crate::classroom::{ClassSettings, lessons};
use crate::lesson::print::markdown_as_text;
use crate::lesson::{Lesson, Progress, Step};
use crate::tr;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A step's number or an extension's name
    step: String,
    /// Gives only the task, and opens no hint
    #[arg(long)]
    task: bool,
    /// [default: the class's lesson]
    #[arg(long, value_name = "NAME")]
    lesson: Option<String>,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), CommandError> {
    let workspace = &options.workspace();
    let class = ClassSettings::in_use(workspace)?.unwrap_or_default();
    let lesson =
        class.load_lesson(workspace, arguments.lesson.as_ref().unwrap_or(&class.lesson))?;
    let step = lesson.find(&arguments.step)?;
    let command = |name: &str| command_for(name, &lesson, step, &class);
    let mut parts = vec![
        format!("{} ({})", step.heading(), workspace.shown(&step.file)),
        markdown_as_text(&step.whole_task()),
    ];
    let (progress, mut opened) = (Progress::load(workspace, &lesson.name).unwrap_or_default(), 0);
    let mut saved = lessons::prepare(workspace, &lesson).map(drop);
    if !arguments.task {
        opened = (progress.of(step).hints + 1).min(step.hints.len());
        let note = |progress: &mut Progress| {
            let done = progress.of_mut(step);
            done.hints = done.hints.max(opened);
        };
        saved = saved.and(Progress::update(workspace, &lesson.name, note).map(drop));
        parts.extend(hints(step, opened));
        parts.extend(groundwork(workspace, step, &class));
    }
    let more = (opened < step.hints.len())
        .then(|| tr!("For the next hint, run: {command}", command = command("hint")));
    let check = tr!("To check your work, run: {command}", command = command("check"));
    parts.push(more.into_iter().chain([check]).collect::<Vec<_>>().join("\n"));
    if let Err(error) = saved {
        output::warn(&tr!("Your progress was not saved. {reason}", reason = error));
    }
    output::print(&parts.join("\n\n"))
}

/// `lifelab NAME STEP`, with the lesson unless that is the class's.
pub(super) fn command_for(
    name: &str,
    lesson: &Lesson,
    step: &Step,
    class: &ClassSettings,
) -> String {
    let command = format!("lifelab {name} {}", step.key());
    match &lesson.name {
        name if *name == class.lesson => command,
        name if name.contains(' ') => format!("{command} --lesson \"{name}\""),
        name => format!("{command} --lesson {name}"),
    }
}

fn hints(step: &Step, opened: usize) -> Vec<String> {
    if step.hints.is_empty() {
        return vec![tr!("This step has no hints.")];
    }
    let numbered = step.hints.iter().take(opened).zip(1..).map(|(hint, number): (_, usize)| {
        let (count, title) = (step.hints.len(), &hint.title);
        let heading = tr!("Hint {number} of {count}: {title}", number, count, title);
        format!("{heading}\n{}", markdown_as_text(&hint.text))
    });
    numbered.collect()
}

/// Points to the first step that this one builds on and that the student has not passed.
fn groundwork(workspace: &Workspace, step: &Step, class: &ClassSettings) -> Option<String> {
    step.needs.iter().find_map(|need| {
        let lesson = class.load_lesson(workspace, &need.lesson).ok()?;
        let progress = Progress::load(workspace, &lesson.name).unwrap_or_default();
        let step = lesson.find(&need.step).ok().filter(|step| !progress.of(step).passed_once)?;
        Some(tr!(
            "This builds on \"{title}\" in {lesson}. To practise that, run: {command}",
            title = step.title,
            lesson = lesson.title,
            command = command_for("hint", &lesson, step, class) + " --task"
        ))
    })
}
