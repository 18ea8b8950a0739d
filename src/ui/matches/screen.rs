//! One match, for a player or a spectator: who is there, the game, and how it has ended.

use egui::{Frame, Margin, Ui};

use super::actions::Actions;
use super::words;
use crate::live::LiveMatch;
use crate::remote::Client;
use crate::remote::api::RefusalKind;
use crate::remote::api::matches::{EndMatch, LeaveMatch, MatchId, MatchNews, Rematch, Status};
use crate::tr;
use crate::ui::game::SeatView;
use crate::ui::widgets::{self, Tone};
use crate::ui::{Route, Shell};

pub struct MatchScreen {
    live: LiveMatch,
    view: SeatView,
    actions: Actions,
    is_asking_to_resign: bool,
}

impl MatchScreen {
    pub fn new(client: &Client, id: MatchId) -> Self {
        Self {
            live: LiveMatch::new(client, id),
            view: SeatView::default(),
            actions: Actions::new(client),
            is_asking_to_resign: false,
        }
    }

    pub fn title(&self) -> String {
        self.live.news().map_or_else(|| tr!("Play across the class"), |it| it.listing.title.clone())
    }

    /// For a bar, from right to left. Gives whether the user wants to see the other matches.
    pub fn buttons(&mut self, ui: &mut Ui) -> bool {
        let is_playing = self.live.is_playing();
        let label = if is_playing { tr!("Resign") } else { tr!("All matches") };
        let is_clicked = ui.button(label).clicked();
        self.is_asking_to_resign |= is_clicked && is_playing;
        // On a phone, two fingers zoom.
        if !crate::ui::theme::is_narrow(ui.ctx()) {
            self.view.zoom_buttons(ui);
        }
        is_clicked && !is_playing
    }

    /// For the teacher.
    pub fn end_button(&mut self, ui: &mut Ui) {
        let is_running = self.live.news().is_some_and(|it| it.listing.status == Status::Running);
        if is_running && widgets::quiet(ui, tr!("End this match")) {
            self.actions.call(&EndMatch { id: self.live.id() });
        }
    }

    /// Fills the room that is left.
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell, shows_names: bool) {
        if self.actions.poll(shell) {
            shell.go(Route::Lobby(None));
        }
        self.live.poll();
        let side = if ui.available_width() < 700.0 { 6 } else { 12 };
        Frame::new().inner_margin(Margin { bottom: 0, ..Margin::same(side) }).show(ui, |ui| {
            let is_gone =
                self.live.error().is_some_and(|it| it.kind() == Some(RefusalKind::NotFound));
            if let Some(news) = self.live.news().cloned().filter(|_| !is_gone) {
                self.standing(ui, &news, shows_names);
            }
            if let Some(error) = self.live.error() {
                widgets::banner(ui, Tone::Warning, error.to_string());
            }
        });
        self.view.ui(ui, &mut self.live);
        self.ask_to_resign(ui);
        ui.ctx().request_repaint_after(self.live.due_in());
    }

    fn standing(&mut self, ui: &mut Ui, news: &MatchNews, shows_names: bool) {
        let listing = &news.listing;
        words::seats(ui, listing, shows_names);
        if news.cannot_be_watched {
            let text = tr!(
                "This mode has an error when it draws for spectators, so it cannot be watched."
            );
            widgets::banner(ui, Tone::Info, text);
        }
        let Status::Over(ending) = listing.status else {
            if news.is_paused {
                widgets::banner(ui, Tone::Info, tr!("The match waits while the class is paused."));
            }
            return;
        };
        widgets::banner_with(ui, Tone::Info, words::ending(listing, ending, shows_names), |ui| {
            let label =
                if listing.is_rematch_offered { tr!("Accept the rematch") } else { tr!("Rematch") };
            if listing.is_own() && widgets::primary(ui, label) {
                self.actions.offer(&Rematch { id: listing.id });
            }
            self.actions.recording_buttons(ui, listing);
        });
        if let Some(problem) = &news.problem {
            widgets::problem_card(ui, problem);
        }
    }

    fn ask_to_resign(&mut self, ui: &Ui) {
        let question = |ui: &mut Ui| {
            ui.label(tr!("That ends the match for all its players."));
            ui.horizontal_wrapped(|ui| {
                if widgets::primary(ui, tr!("Yes, resign")) {
                    self.actions.call(&LeaveMatch { id: self.live.id() });
                    ui.close();
                }
                if ui.button(tr!("Play on")).clicked() {
                    ui.close();
                }
            });
        };
        self.is_asking_to_resign = self.is_asking_to_resign
            && self.live.is_playing()
            && widgets::modal(ui.ctx(), &tr!("Resign"), question);
    }
}
