//! `lifelab ask`: a question to the assistant, or a decision on the change that it proposed.

use std::sync::Arc;
use std::time::Duration;

use super::hint::command_for;
use super::{CommandError, Options, output};
use crate::assistant::{AskError, Inquiry, Machine, Question, written_hint};
use crate::classroom::{ClassSettings, Membership, lessons};
use crate::lesson::{
    Change, Decision, DecisionError, Journal, JournalEntry, Lesson, Level, Progress, Step, Work,
};
use crate::remote::Client;
use crate::remote::api::Watch;
use crate::remote::api::class::NewsFeed;
use crate::tr;
use crate::workspace::{History, Settings, Workspace};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// The server is set in the app, in class.json, or with LIFELAB_AI_URL (ending in /v1),
/// LIFELAB_AI_MODEL and LIFELAB_AI_KEY.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub(super) struct Arguments {
    /// A step's number or an extension's name
    step: String,
    /// Your question, in quotes
    #[arg(group = "what")]
    question: Option<String>,
    /// [default: the class's lesson]
    #[arg(long, value_name = "NAME")]
    lesson: Option<String>,
    /// Prints what would be sent, and sends nothing
    #[arg(long, conflicts_with_all = ["accept", "reject", "undo"])]
    dry_run: bool,
    /// Puts the step's last proposed change into your file
    #[arg(long, group = "what", value_name = "REASON")]
    accept: Option<String>,
    /// Turns the step's last proposed change down
    #[arg(long, group = "what", value_name = "REASON")]
    reject: Option<String>,
    /// Takes the last accepted change back
    #[arg(long, group = "what")]
    undo: bool,
}

/// The step that the command is about.
struct StepContext<'a> {
    workspace: &'a Workspace,
    lesson: &'a Lesson,
    step: &'a Step,
    class: ClassSettings,
    journal: Journal,
}

pub(super) fn run(arguments: &Arguments, options: &Options) -> Result<(), CommandError> {
    let workspace = &options.workspace();
    let class = ClassSettings::load(workspace)?;
    class.check(workspace)?;
    let lesson = &lessons::load(workspace, arguments.lesson.as_ref().unwrap_or(&class.lesson))?;
    lesson.translations.activate();
    let step = lesson.find(&arguments.step)?;
    let journal = Journal::load(workspace, &lesson.name)?;
    let context = StepContext { workspace, lesson, step, class, journal };
    match (&arguments.question, &arguments.accept, &arguments.reject) {
        (Some(question), ..) => context.ask(question, arguments.dry_run),
        (_, Some(reason), _) => context.decide(Decision::Accepted, reason),
        (.., Some(reason)) => context.decide(Decision::Rejected, reason),
        _ => context.decide(Decision::Undone, ""),
    }
}

impl StepContext<'_> {
    fn ask(&self, text: &str, is_dry_run: bool) -> Result<(), CommandError> {
        let Self { workspace, lesson, step, journal, class } = self;
        let settings = Settings::load(workspace);
        let refuse = |error: AskError| CommandError::Input(self.with_hint(error.to_string()));
        let server = machine(workspace)?.server(class, &settings).map_err(refuse)?;
        if workspace.list(&lesson.name).is_empty() {
            lessons::prepare(workspace, lesson)?;
        }
        let work = &Work::load(workspace, lesson);
        let (report, level) = (&lesson.job(step, work).run(), class.assistant.level_in(step));
        let name = &settings.name;
        let question =
            Question { text, level, lesson, step, work, report, journal, name, workspace };
        if is_dry_run {
            output::warn(&tr!("This would be sent to {address}:", address = server.endpoint()));
            return output::print(&question.request(&server).map_err(refuse)?.body());
        }
        let inquiry = Inquiry::start(&question, &server).map_err(refuse)?;
        let waiting = inquiry.waiting();
        Journal::update(workspace, &lesson.name, |journal| journal.entries.push(waiting.clone()))?;
        let entry = follow(inquiry)?;
        Journal::update(workspace, &lesson.name, |journal| {
            journal.replace(&waiting, entry.clone())
        })?;
        if let Some(change) = &entry.change {
            output::print(&self.offer(change))?;
        }
        entry.fault.map_or(Ok(()), |fault| Err(CommandError::Script(self.with_hint(fault))))
    }

    fn with_hint(&self, message: String) -> String {
        let progress = Progress::load(self.workspace, &self.lesson.name).unwrap_or_default();
        match written_hint(self.step, progress.of(self.step)) {
            Some(hint) => format!(
                "{message}\n\n{}",
                tr!("Hint: {hint}", hint = crate::lesson::print::markdown_as_text(&hint.text))
            ),
            None => message,
        }
    }

    fn offer(&self, change: &Change) -> String {
        let diff = similar::TextDiff::from_lines(&change.before, &change.after);
        let diff = diff.unified_diff().header(&self.step.file, &self.step.file).to_string();
        let command = command_for("ask", self.lesson, self.step, &self.class);
        let how = tr!(
            "Your file is unchanged. Decide with one of these:\n  {command} --accept \"YOUR REASON\"\n  {command} --reject \"YOUR REASON\"",
            command
        );
        let effects = change.effects().map(|(_, line)| line + "\n");
        format!("\n{diff}\n{}\n{}\n{how}", change.score(), effects.collect::<String>())
    }

    fn decide(&self, decision: Decision, reason: &str) -> Result<(), CommandError> {
        let Self { workspace, lesson, step, journal, class } = self;
        if decision == Decision::Accepted && class.assistant.level_in(step) != Level::Propose {
            return Err(CommandError::Input(tr!(
                "In this step the assistant may not change your file."
            )));
        }
        let (wanted, missing) = match decision {
            Decision::Undone => (Decision::Accepted, DecisionError::NothingToUndo),
            _ => (Decision::Open, DecisionError::NothingToDecide),
        };
        let mut changes = journal.of(step).filter_map(|entry| Some((entry, entry.change.clone()?)));
        let (entry, mut change) =
            changes.rfind(|(_, change)| change.decision == wanted).ok_or(missing)?;
        let present = workspace.read(&step.file)?.unwrap_or_default();
        if let Some(text) = change.decide(decision, reason, &present)? {
            History::of(workspace, &step.file).replace(&text)?;
        }
        let outcome = change.outcome();
        let decided = JournalEntry { change: Some(change), ..entry.clone() };
        Journal::update(workspace, &lesson.name, |journal| journal.replace(entry, decided))?;
        output::print(&outcome)
    }
}

/// It asks the student's class server whether that offers an assistant. One that is away offers none.
fn machine(workspace: &Workspace) -> Result<Machine, CommandError> {
    let machine = Machine::of_user();
    let Some(membership) = Membership::load(workspace)? else { return Ok(machine) };
    let client = Client::new(&membership.url, &membership.card, Arc::new(|| {}));
    match client.wait(&Watch { seen: None, feed: NewsFeed {} }) {
        Ok(news) if news.value.has_assistant => return Ok(machine.with_relay(&membership)),
        Ok(_) => {}
        Err(error) => output::warn(&error.to_string()),
    }
    Ok(machine)
}

/// Prints the answer as it comes.
fn follow(mut inquiry: Inquiry) -> Result<JournalEntry, CommandError> {
    let mut printed = JournalEntry::default();
    loop {
        let end = inquiry.poll();
        let entry = end.clone().unwrap_or_else(|| inquiry.so_far());
        if entry.sent_back != printed.sent_back {
            output::warn(&format!("\n{}", entry.remarks().next().unwrap_or_default()));
            printed.answer.clear();
        }
        let news = entry.answer.strip_prefix(&printed.answer).unwrap_or_default();
        let is_open_line = !entry.answer.is_empty() && !entry.answer.ends_with('\n');
        let line_end = if end.is_some() && is_open_line { "\n" } else { "" };
        let is_read = output::deliver(|out| write!(out, "{news}{line_end}"))?;
        match end {
            Some(entry) => return Ok(entry),
            None if !is_read => return Ok(inquiry.cancel()),
            None => printed = entry,
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}

impl From<DecisionError> for CommandError {
    fn from(error: DecisionError) -> Self {
        Self::Input(error.to_string())
    }
}
