//! Tells of work that is in danger, goes on trying to save it, and asks before it is lost.

use std::time::Duration;

use egui::{Context, Frame, Panel, Ui, ViewportCommand};
use web_time::Instant;

use super::shell::AppRequest;
use super::theme::palette;
use super::widgets::{self, Tone};
use super::{Route, Shell};
use crate::remote::{SyncState, Syncer};
use crate::tr;
use crate::workspace::people;

/// Seconds between two tries to save what the storage has refused.
const RETRY_AFTER: f64 = 2.0;

/// How long a closing window waits for the class's server before it asks.
const SENDING_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct UnsavedGuard {
    next_retry: Option<f64>,
    closing: Closing,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Closing {
    #[default]
    No,
    /// The last changes have been on their way to the class's server since then.
    Sending(Instant),
    Unconfirmed,
    Confirmed,
    /// A browser has asked, and the user has stayed on the page.
    Stayed,
}

impl UnsavedGuard {
    /// Call it in every frame, after the page has saved what it had to.
    pub fn tick(&mut self, shell: &Shell) {
        let (context, workspace) = (shell.context(), &shell.workspace);
        workspace.rescue_overwritten();
        if self.next_retry.take_if(|due| *due <= context.time()).is_some() {
            workspace.retry_saving();
            context.request_repaint();
        }
        if workspace.has_unsaved() {
            let due = *self.next_retry.get_or_insert(context.time() + RETRY_AFTER);
            context.request_repaint_after_secs((due - context.time()) as f32);
        }
    }

    /// Holds the window open if closing it would lose work.
    pub fn guard_closing(&mut self, shell: &mut Shell) {
        shell.workspace.retry_saving();
        if self.closing == Closing::Confirmed {
            return;
        }
        // The watcher has not yet seen what the page has just saved.
        shell.syncer.iter_mut().for_each(Syncer::compare_all);
        self.closing = match shell.workspace.has_unsaved() {
            true => Closing::Unconfirmed,
            false if shell.syncers().any(is_behind) => Closing::Sending(Instant::now()),
            false => return,
        };
        shell.context().send_viewport_cmd(ViewportCommand::CancelClose);
        shell.context().request_repaint();
    }

    /// Call it also while the window is minimised.
    pub fn close_once_sent(&mut self, shell: &mut Shell) {
        let Closing::Sending(since) = self.closing else { return };
        shell.syncer.iter_mut().for_each(Syncer::hurry);
        if shell.syncers().any(is_behind) || shell.workspace.has_unsaved() {
            if since.elapsed() > SENDING_PATIENCE || shell.syncers().all(Syncer::is_done) {
                self.closing = Closing::Unconfirmed;
            }
            shell.context().request_repaint_after(SENDING_PATIENCE / 10);
        } else {
            self.closing = Closing::Confirmed;
            shell.context().send_viewport_cmd(ViewportCommand::Close);
        }
    }

    pub fn ask_after_staying(&mut self) {
        self.closing = Closing::Stayed;
    }

    pub fn dialog(&mut self, context: &Context, shell: &mut Shell) {
        if !matches!(self.closing, Closing::Unconfirmed | Closing::Stayed) {
            return;
        }
        let title = match (shell.workspace.has_unsaved(), shell.syncers().next()) {
            (false, Some(_)) => tr!("Is your work on the server?"),
            _ => tr!("Some work is not saved"),
        };
        if !widgets::modal(context, &title, |ui| self.choices(ui, shell)) {
            self.closing = Closing::No;
        }
    }

    fn choices(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let on_server = || Some(shell.syncer.as_ref()?.state().explanation());
        let problem = shell.workspace.save_problem().or_else(on_server);
        ui.label(problem.unwrap_or_else(|| tr!("All work is saved now.")));
        ui.label(tr!("A hand-in holds all your work. Save one on a stick or another drive before you close lifelab."));
        if let Some(text) = others_in_danger(shell) {
            widgets::banner(ui, Tone::Bad, text);
        }
        ui.horizontal_wrapped(|ui| {
            if widgets::primary(ui, tr!("Save a hand-in")) {
                shell.request(AppRequest::HandIn);
                ui.close();
            }
            if self.closing != Closing::Stayed && ui.button(tr!("Close anyway")).clicked() {
                self.closing = Closing::Confirmed;
                ui.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
        });
    }
}

fn is_behind(syncer: &Syncer) -> bool {
    syncer.has_unsent() || syncer.is_connected() && syncer.state() == SyncState::Syncing
}

/// The one thing that the user must know about their work, at the bottom of the window.
pub fn banner(ui: &mut Ui, shell: &mut Shell, page_shows_conflicts: bool) {
    let hand_in = |ui: &mut Ui| ui.button(tr!("Save a hand-in")).clicked();
    let state = shell.syncer.as_ref().map(Syncer::state);
    if let Some(problem) = shell.workspace.save_problem() {
        let text = [problem].into_iter().chain(others_in_danger(shell)).collect::<Vec<_>>();
        if strip(ui, Tone::Bad, text.join("\n"), |ui| !shell.is_greeting && hand_in(ui)) {
            shell.request(AppRequest::HandIn);
        }
    } else if shell.is_greeting {
        // The rest is about one person's work.
    } else if let Some(state @ (SyncState::Failed(_) | SyncState::Ended)) = &state {
        let buttons = |ui: &mut Ui| {
            (*state == SyncState::Ended && ui.button(tr!("Join again")).clicked(), hand_in(ui))
        };
        match strip(ui, Tone::Bad, state.explanation(), buttons) {
            (true, _) => shell.go(Route::join()),
            (_, true) => shell.request(AppRequest::HandIn),
            _ => {}
        }
    } else if !shell.conflicts.is_empty() && !page_shows_conflicts {
        let text = tr!("Some of your work was changed in two places. Both versions are kept.");
        if strip(ui, Tone::Warning, text, |ui| ui.button(tr!("Choose")).clicked()) {
            shell.go(Route::Versions);
        }
    } else if shell.start.storage_expires && state.is_none() {
        let text = tr!(
            "This browser deletes your work after seven days without a visit. Before you leave, save a hand-in and keep the file."
        );
        let buttons = |ui: &mut Ui| (hand_in(ui), ui.button(tr!("Dismiss")).clicked());
        let (hands_in, dismisses) = strip(ui, Tone::Warning, text, buttons);
        if hands_in {
            shell.request(AppRequest::HandIn);
        }
        shell.start.storage_expires = !dismisses;
    }
}

/// A hand-in holds only the open work, so anybody else has to save their own.
fn others_in_danger(shell: &Shell) -> Option<String> {
    let mut others = people::with_unsaved(&shell.workspace);
    others.retain(|it| shell.is_greeting || it.workspace.place() != shell.workspace.place());
    others.extend(shell.parting.iter().filter(|it| it.has_unsent()).map(Syncer::person));
    let names: Vec<_> = others.iter().map(|it| widgets::name_or_none(&it.name)).collect();
    (!names.is_empty()).then(|| {
        tr!(
            "The work of {names} is not saved. Before lifelab closes, go on under that name and save a hand-in.",
            names = names.join(", ")
        )
    })
}

fn strip<R>(ui: &mut Ui, tone: Tone, text: String, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(palette(ui).background).inner_margin(6);
    let panel = Panel::bottom("unsaved work").frame(frame).show_separator_line(false);
    panel.show(ui, |ui| widgets::banner_with(ui, tone, text, buttons)).inner
}
