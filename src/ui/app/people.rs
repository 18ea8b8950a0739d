//! When the app asks who is working, and what it does when the person changes.

use super::App;
use crate::classroom::{HandIn, Membership, people};
use crate::remote::Syncer;
use crate::tr;
use crate::ui::pages::teacher::adopt_class_file;
use crate::ui::people::{Greeting, HandInDialog, open_rename_dialog};
use crate::ui::settings;
use crate::ui::shell::AppRequest;
use crate::ui::widgets::Tone;
use crate::ui::{PickedFile, Route};
use crate::workspace::people::Person;

impl App {
    /// The question of who is working is due once: before anybody's work shows, or at a lesson.
    pub(super) fn greeting_for(&self, route: &Route) -> Option<Greeting> {
        if self.shell.start.knows_person {
            return None;
        }
        let is_lesson = matches!(route, Route::Lesson { .. });
        if !self.found_work {
            // The work has a name if it was handed in meanwhile, or another window has given one.
            let is_named = !self.shell.settings().name.is_empty();
            let greeting = if is_named { Greeting::at_start } else { Greeting::for_newcomer };
            return is_lesson.then(|| greeting(&self.shell));
        }
        // A game that was named on the command line opens at once where only one person works.
        let is_game =
            matches!(route, Route::Mode(_) | Route::Saved(_) | Route::Watch(_) | Route::Code(_));
        let is_plain = is_game && self.opens_game_alone;
        (!is_plain).then(|| Greeting::at_start(&self.shell))
    }

    /// Each person who works in this window gets them once.
    pub(super) fn adopt_class_of_start(&mut self) {
        let place = self.shell.workspace.place().to_owned();
        if let Some(file) = self.shell.start.class_file.clone()
            && self.given_class.replace(place.clone()) != Some(place)
        {
            adopt_class_file(&file, &mut self.shell);
        }
    }

    pub(super) fn handle_request(&mut self) {
        let Some(request) = self.shell.request.take() else { return };
        self.save_page();
        match request {
            AppRequest::Settings => settings::open_dialog(&mut self.shell),
            AppRequest::HandIn => self.hand_in = Some(HandInDialog::default()),
            AppRequest::Leave => {
                // A game that runs on would outdate every file.
                self.shell.go(Route::Home);
                self.shell.syncer.iter_mut().for_each(Syncer::compare_all);
                self.hand_in = Some(HandInDialog::for_leaving());
            }
            AppRequest::LeaveWithoutFile => self.leave_without_file(),
            AppRequest::Rename => open_rename_dialog(&mut self.shell),
            AppRequest::SomeoneElse => self.greet_someone_else(),
        }
    }

    /// After leaving in another window, the workspace is nobody's or already the next person's.
    pub(super) fn notice_leaving(&mut self) {
        let name = &self.shell.settings().name;
        if self.greeting.is_none()
            && !name.is_empty()
            && !Person::of(self.shell.workspace.clone()).is_called(name)
            && !self.is_same_member()
        {
            self.forget_person();
        }
    }

    /// A student whom the teacher has renamed still has their card.
    fn is_same_member(&self) -> bool {
        let stored = Membership::load(&self.shell.workspace).ok().flatten();
        self.shell.syncer.as_ref().is_some_and(|it| Some(it.membership()) == stored.as_ref())
    }

    fn forget_person(&mut self) {
        self.page = None;
        self.shell.workspace = self.shell.workspace.machine();
        self.shell.reload_settings();
        self.shell.forget_typing();
        self.given_class = None;
        self.greet_someone_else();
    }

    fn greet_someone_else(&mut self) {
        (self.page, self.hand_in, self.shell.dialog) = Default::default();
        self.greeting = Some(Greeting::for_someone_else(&self.shell));
        (self.shell.start.knows_person, self.found_work) = (false, true);
        self.shell.stop_syncing();
        self.route = match &self.route {
            Route::Lesson { name, .. } => Route::Lesson { name: name.clone(), step: None },
            _ => Route::Home,
        };
    }

    /// What the server has confirmed is the proof that the work is safe.
    fn leave_without_file(&mut self) {
        let Some(syncer) = &mut self.shell.syncer else { return };
        let Some(stored) = syncer.stored_work() else { return };
        match people::remove(&self.shell.workspace, &stored) {
            Ok(()) => {
                self.shell.syncer = None;
                self.forget_person();
                let text = tr!("Your work and your card are removed from this computer.");
                self.shell.toast(Tone::Good, text);
            }
            Err(error) => {
                syncer.compare_all();
                self.hand_in.iter_mut().for_each(|it| it.name.refusal = Some(error.to_string()));
            }
        }
    }

    /// Removes the person's work if the dialog for leaving has asked for this file. Gives whether
    /// it has.
    pub(super) fn leave_with(&mut self, file: &PickedFile) -> bool {
        let Some(mut dialog) = self.hand_in.take().filter(|it| it.is_leaving) else { return false };
        self.save_page();
        // The file is the proof that the work is safe.
        let proof = HandIn::from_bytes(&file.bytes);
        if dialog.name.accept(proof.and_then(|it| people::remove(&self.shell.workspace, &it))) {
            self.forget_person();
            let text = tr!("Your work is removed from this computer. Take the file with you.");
            self.shell.toast(Tone::Good, text);
        } else {
            self.hand_in = Some(dialog);
        }
        true
    }
}
