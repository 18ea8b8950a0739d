//! Runs the syncing for whoever is working, and has the pages follow it.

use super::App;
use crate::classroom::Membership;
use crate::remote::{SyncState, Syncer};
use crate::ui::pages;

impl App {
    /// Call it before each frame, and also while the window is hidden.
    pub(super) fn sync(&mut self) {
        self.start_or_stop_syncing();
        let changed = self.take_watched_changes();
        let Some(mut syncer) = self.shell.syncer.take() else {
            // Another window or a command may have joined a class.
            self.shell.knows_membership &=
                changed.is_empty() || !self.shell.workspace.exists(Membership::FILE);
            return;
        };
        syncer.note_changes(&changed);
        let fetched = syncer.poll(&mut || self.save_page());
        if syncer.state() == SyncState::Outdated {
            self.shell.knows_membership = false;
            self.shell.context().request_repaint();
        }
        self.shell.syncer = Some(syncer);
        if !fetched.is_empty() {
            self.shell.find_conflicts();
            self.changed.extend(fetched);
        }
        self.schedule_sync();
    }

    pub(super) fn schedule_sync(&self) {
        if let Some(wait) = self.shell.syncer.as_ref().and_then(Syncer::due_in) {
            self.shell.context().request_repaint_after(wait);
        }
    }

    /// Nothing is sent or shown in a person's name before they have said that it is them.
    fn start_or_stop_syncing(&mut self) {
        let shell = &mut self.shell;
        if !shell.start.knows_person {
            (shell.syncer, shell.knows_membership) = (None, false);
        } else if !std::mem::replace(&mut shell.knows_membership, true) {
            let membership = shell.report(Membership::load(&shell.workspace)).flatten();
            shell.syncer = membership.map(|it| Syncer::new(&shell.workspace, it, shell.wake()));
            self.report_mode();
        }
    }

    pub(super) fn report_mode(&mut self) {
        if let Some(syncer) = &mut self.shell.syncer {
            syncer.set_mode(pages::mode_title(&self.route, &self.shell.workspace));
        }
    }
}
