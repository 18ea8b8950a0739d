//! Runs the syncing for whoever is working, and has the pages follow it.

use super::App;
use crate::classroom::Membership;
use crate::live::{Gallery, LiveInbox};
use crate::remote::{RETRY_AFTER, SyncState, Syncer};
use crate::ui::pages;

impl App {
    /// Whether the teacher has paused the screen.
    pub fn is_paused(&self) -> bool {
        self.shell.syncer.as_ref().is_some_and(Syncer::is_paused)
    }

    /// Whether work has changed that no class's server has confirmed.
    pub fn has_unsent(&self) -> bool {
        self.shell.syncers().any(Syncer::has_unsent)
    }

    /// A browser has asked whether to leave the page. Offers a hand-in to those who stay.
    pub fn offer_hand_in(&mut self) {
        self.unsaved_guard.ask_after_staying();
    }

    /// Call it before each frame, and also while the window is hidden.
    pub(super) fn sync(&mut self) {
        self.start_or_stop_syncing();
        let changed = self.take_watched_changes();
        self.shell.parting.retain_mut(|syncer| {
            syncer.poll(&mut || {});
            let is_offline = matches!(syncer.state(), SyncState::Offline(_));
            !syncer.is_done() || is_offline && syncer.has_unsent()
        });
        let Some(mut syncer) = self.shell.syncer.take() else {
            // Another window or a command may have joined a class.
            self.shell.knows_membership &=
                changed.is_empty() || !self.shell.workspace.exists(Membership::FILE);
            return;
        };
        syncer.note_changes(&changed);
        let was_paused = syncer.is_paused();
        let fetched = syncer.poll(&mut || self.save_page());
        if syncer.is_paused() && !was_paused {
            self.save_page();
        }
        if syncer.state() == SyncState::Outdated {
            self.shell.knows_membership = false;
            self.shell.context().request_repaint();
        }
        self.shell.syncer = Some(syncer);
        self.follow_feedback();
        if !fetched.is_empty() {
            self.shell.find_conflicts();
            self.changed.extend(fetched);
        }
    }

    /// Sends at once what the page has just saved.
    pub(super) fn sync_now(&mut self) {
        let changed = self.take_watched_changes();
        if let Some(syncer) = &mut self.shell.syncer {
            syncer.note_changes(&changed);
            syncer.hurry();
        }
        self.sync();
        self.schedule_sync();
    }

    /// Fetches the teacher's feedback and the gallery whenever the news say that they have changed.
    fn follow_feedback(&mut self) {
        let shell = &mut self.shell;
        let Some((client, news)) = shell.class_client().cloned().zip(shell.class_news().cloned())
        else {
            return shell.gallery = None;
        };
        let gallery = shell.gallery.get_or_insert_with(|| Gallery::new(&client));
        let gallery_lags = gallery.follow(news.gallery_revision);
        let inbox_lags = shell.inbox.follow(&shell.workspace, &client, news.feedback_revision);
        if shell.report(inbox_lags).unwrap_or(false) || gallery_lags {
            shell.context().request_repaint_after(RETRY_AFTER);
        }
    }

    pub(super) fn schedule_sync(&self) {
        if let Some(wait) = self.shell.syncers().filter_map(Syncer::due_in).min() {
            self.shell.context().request_repaint_after(wait);
        }
    }

    /// Nothing is sent or shown in a person's name before they have said that it is them.
    fn start_or_stop_syncing(&mut self) {
        let shell = &mut self.shell;
        if !shell.start.knows_person {
            shell.stop_syncing();
        } else if !std::mem::replace(&mut shell.knows_membership, true) {
            let membership = shell.report(Membership::load(&shell.workspace)).flatten();
            shell.syncer = membership.map(|membership| {
                match shell.parting.iter().position(|it| *it.membership() == membership) {
                    Some(place) => shell.parting.remove(place),
                    None => Syncer::new(&shell.workspace, membership, shell.wake()),
                }
            });
            (shell.inbox, shell.gallery) = (LiveInbox::load(&shell.workspace), None);
            self.report_mode();
        }
    }

    pub(super) fn report_mode(&mut self) {
        if let Some(syncer) = &mut self.shell.syncer {
            syncer.set_mode(pages::mode_title(&self.route, &self.shell.workspace));
        }
    }
}
