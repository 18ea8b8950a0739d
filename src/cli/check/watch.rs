//! `lifelab check --watch`, which also syncs the work of a student who is in a class.

use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::Duration;

use super::{Arguments, CheckRun, OutputFormat, Section, check, is_coloured, written};
use crate::classroom::{ClassSettings, Membership};
use crate::cli::{CommandError, feedback, output, sync};
use crate::live::LiveInbox;
use crate::remote::{SyncState, Syncer};
use crate::tr;
use crate::workspace::{Wake, Watcher, Workspace};

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// The class's side of the command. It does nothing for work that is in no class.
struct ClassLink {
    syncer: Option<Syncer>,
    /// What the student was last told.
    told: SyncState,
    inbox: LiveInbox,
    /// The feedback that was new in this run. It is printed again whenever the screen is cleared.
    feedback: String,
}

/// Checks again after each save, until Ctrl+C. Wrong arguments end it at once.
pub(super) fn run(arguments: &Arguments, workspace: &Workspace) -> Result<(), CommandError> {
    let (wake, woken) = channel();
    // Sending fails only when nobody waits any more.
    let wake: Wake = Arc::new(move || wake.send(()).unwrap_or_default());
    let on_change = wake.clone();
    let mut watcher = Watcher::new(workspace, move || on_change());
    let mut link = ClassLink::new(workspace, &wake)?;
    let (mut checked, mut changed) = (check(arguments, workspace, &[])?, Vec::new());
    loop {
        let clears = arguments.format == OutputFormat::Text && is_coloured();
        let start = if clears { CLEAR_SCREEN } else { "" };
        output::print(&format!("{start}{}", written(&checked, arguments, workspace)?))?;
        if clears && !link.feedback.is_empty() {
            output::warn(&link.feedback);
        }
        link.print_feedback(workspace)?;
        output::warn(&tr!("Waiting for you to save a script. Press Ctrl+C to stop."));
        link.report(&checked, &changed);
        checked = loop {
            if link.told == SyncState::Outdated {
                link = ClassLink::new(workspace, &wake)?;
                link.report(&checked, &changed);
            }
            let wait = link.syncer.as_ref().and_then(Syncer::due_in);
            woken.recv_timeout(wait.unwrap_or(Duration::MAX)).ok();
            changed = watcher.changes();
            changed.extend(link.poll(&changed).into_iter().filter(|it| it == ClassSettings::FILE));
            link.print_feedback(workspace)?;
            changed.retain(|path| {
                path.ends_with(".rhai") || path.starts_with("modes/") || path == ClassSettings::FILE
            });
            if !changed.is_empty() {
                match check(arguments, workspace, &checked.unaffected_by(&changed)) {
                    Ok(checked) => break checked,
                    Err(CommandError::Input(message) | CommandError::Script(message)) => {
                        output::warn(&message)
                    }
                }
            }
        };
    }
}

impl ClassLink {
    fn new(workspace: &Workspace, wake: &Wake) -> Result<Self, CommandError> {
        let syncer =
            Membership::load(workspace)?.map(|it| Syncer::new(workspace, it, wake.clone()));
        Ok(Self {
            syncer,
            told: SyncState::Syncing,
            inbox: LiveInbox::load(workspace),
            feedback: String::new(),
        })
    }

    fn print_feedback(&mut self, workspace: &Workspace) -> Result<(), CommandError> {
        if let Some(syncer) = &self.syncer
            && let Some(news) = syncer.news()
        {
            self.inbox.follow(workspace, syncer.client(), news.feedback_revision)?;
        }
        if !self.inbox.unread().is_empty() {
            let text = feedback::announcement(self.inbox.unread());
            // Where nothing can be written, it only counts as new again in the next run.
            self.inbox.mark_read(workspace).ok();
            output::warn(&text);
            self.feedback += &text;
        }
        Ok(())
    }

    /// Tells the teacher of the step that was just saved, or else of the first that is to do.
    fn report(&mut self, checked: &CheckRun, changed: &[String]) {
        let Some(syncer) = &mut self.syncer else { return };
        let is_to_do = |it: &&Section| !it.passed() && !checked.is_left_out(it);
        let sections = || checked.sections.iter();
        let section = sections().find(|it| changed.contains(&it.file));
        let section = section.or_else(|| sections().find(is_to_do)).or(checked.sections.last());
        match section.and_then(|section| section.status.clone()) {
            Some(status) => syncer.set_status(status),
            None => syncer.set_mode(Some(checked.mode.manifest.title.clone())),
        }
        // The screen may have been cleared.
        self.told = SyncState::Syncing;
    }

    /// Gives the files that the syncing has changed.
    fn poll(&mut self, changed: &[String]) -> Vec<String> {
        let Some(syncer) = &mut self.syncer else { return Vec::new() };
        syncer.note_changes(changed);
        // Ctrl+C gives no chance to send what has waited.
        syncer.hurry();
        let (fetched, state) = (syncer.poll(&mut || {}), syncer.state());
        if state != SyncState::Syncing && state != self.told {
            output::warn(&sync::advice(&state));
            self.told = state;
        }
        fetched
    }
}
