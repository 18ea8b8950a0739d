//! A student's pages for matches across the class: the lobby, and one match.

mod offer;

use egui::Ui;

use crate::remote::api::matches::{MatchId, Status};
use crate::tr;
use crate::ui::matches::{MatchList, MatchScreen};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Page, Route, Shell, top_bar};
use offer::OfferForm;

pub struct LobbyPage {
    /// From when the student's class is known.
    list: Option<MatchList>,
    form: OfferForm,
}

pub struct MatchPage {
    id: MatchId,
    screen: Option<MatchScreen>,
}

impl LobbyPage {
    /// `mode` is the one to suggest.
    pub fn new(mode: Option<&str>, shell: &Shell) -> Self {
        Self { list: None, form: OfferForm::new(mode, &shell.workspace) }
    }
}

impl Page for LobbyPage {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(client) = shell.class_client() else {
            self.list = None;
            return needs_a_class(ui, shell);
        };
        let list = self.list.get_or_insert_with(|| MatchList::new(client, false));
        top_bar(ui, shell, &tr!("Play across the class"), |_, _| {});
        self.form.follow_changes(shell);
        let lobby = list.poll(shell).cloned().unwrap_or_default();
        let own = |status| lobby.matches.iter().find(|it| it.is_own() && it.status == status);
        // This also leads a player back to their seat, on any device.
        if let Some(running) = own(Status::Running) {
            shell.go(Route::Match(running.id));
        }
        widgets::sheet(ui, 720.0, |ui| {
            list.banner(ui);
            if own(Status::Offered).is_none()
                && let Some(offer) = self.form.ui(ui, &lobby, shell)
            {
                list.actions.offer(&offer);
            }
            if let Some(id) = list.ui(ui) {
                shell.go(Route::Match(id));
            }
        });
    }
}

impl MatchPage {
    pub fn new(id: MatchId) -> Self {
        Self { id, screen: None }
    }
}

impl Page for MatchPage {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(client) = shell.class_client() else {
            self.screen = None;
            return needs_a_class(ui, shell);
        };
        let screen = self.screen.get_or_insert_with(|| MatchScreen::new(client, self.id));
        top_bar(ui, shell, &screen.title(), |ui, shell| {
            if screen.buttons(ui) {
                shell.go(Route::Lobby(None));
            }
        });
        screen.ui(ui, shell, true);
    }
}

fn needs_a_class(ui: &mut Ui, shell: &mut Shell) {
    top_bar(ui, shell, &tr!("Play across the class"), |_, _| {});
    let text = tr!("Matches are played in a class. Join yours on the home screen first.");
    widgets::sheet(ui, 720.0, |ui| widgets::banner(ui, Tone::Info, text));
}
