//! A student's pages for matches across the class: the lobby, and one match.

mod offer;

use egui::Ui;

use crate::remote::api::matches::{Lobby, MatchId, Status};
use crate::tr;
use crate::ui::matches::{MatchList, MatchScreen};
use crate::ui::widgets::{self, Tone};
use crate::ui::{Page, Route, Shell, top_bar};
use offer::OfferForm;

pub struct LobbyPage {
    /// From when the student's class is known.
    list: Option<MatchList>,
    form: OfferForm,
    /// The matches that were over when the page opened.
    earlier: Option<Vec<MatchId>>,
}

pub struct MatchPage {
    id: MatchId,
    screen: Option<MatchScreen>,
}

impl LobbyPage {
    /// `mode` is the one to suggest.
    pub fn new(mode: Option<&str>, shell: &Shell) -> Self {
        Self { list: None, earlier: None, form: OfferForm::new(mode, &shell.workspace) }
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
        let lobby = list.poll(shell).cloned();
        if let Some(id) = lobby.as_ref().and_then(|lobby| begun_match(lobby, &mut self.earlier)) {
            shell.go(Route::Match(id));
        }
        let lobby = lobby.unwrap_or_default();
        let has_offer = lobby.matches.iter().any(|it| it.is_own() && it.status == Status::Offered);
        widgets::sheet(ui, 720.0, |ui| {
            list.banner(ui);
            if !has_offer && let Some(offer) = self.form.ui(ui, &lobby, shell) {
                list.actions.offer(&offer);
            }
            if let Some(id) = list.ui(ui) {
                shell.go(Route::Match(id));
            }
        });
    }
}

/// The student's running match, which leads them back to their seat on any device. One whose
/// scripts fail at once is never seen running, so a match that is newly over counts too.
fn begun_match(lobby: &Lobby, earlier: &mut Option<Vec<MatchId>>) -> Option<MatchId> {
    let over = lobby.matches.iter().filter(|it| matches!(it.status, Status::Over(_)));
    let earlier = earlier.get_or_insert_with(|| over.map(|it| it.id).collect());
    let mut own = lobby.matches.iter().filter(|it| it.is_own() && it.status != Status::Offered);
    own.find(|it| !earlier.contains(&it.id)).map(|it| it.id)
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
