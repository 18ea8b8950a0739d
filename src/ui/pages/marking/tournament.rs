//! The class's bots against each other: the table, and any match to watch.

use std::collections::VecDeque;
use std::sync::Arc;

use egui::{Align, Layout, RichText, ScrollArea, Ui};
use egui_extras::{Column, TableBuilder};

use super::live_marks::LiveMarks;
use super::{open_buttons, two_panes};
use crate::base::Diagnostic;
use crate::mode::Mode;
use crate::mode::tournament::{self, Match, Pairing, Standing, Tournament};
use crate::service::game::Opening;
use crate::service::tasks::PlayMatch;
use crate::service::{Pending, Service};
use crate::tr;
use crate::ui::game::GamePane;
use crate::ui::theme::{bold, palette};
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::ui::{Shell, top_bar};

#[derive(Default)]
pub struct TournamentView {
    /// The shipped mode that bots play.
    mode: Option<Mode>,
    with_shipped_bots: bool,
    run: Option<TournamentRun>,
    watched: Option<(String, GamePane)>,
}

struct TournamentRun {
    tournament: Arc<Tournament>,
    pairings: Vec<Pairing>,
    matches: Vec<Match>,
    /// The matches that follow those, in order.
    playing: VecDeque<Pending<Match>>,
    problem: Option<Diagnostic>,
    /// The entrant whose matches are listed, in place of the leader.
    picked: Option<usize>,
}

impl TournamentView {
    pub fn new() -> Self {
        Self { mode: tournament::shipped_mode(), ..Self::default() }
    }

    pub fn tick(&mut self, service: &Service) {
        self.run.iter_mut().for_each(|run| run.tick(service));
    }

    /// A match that is being watched fills the page.
    pub fn shows_match(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let Some((title, pane)) = &mut self.watched else { return false };
        pane.poll(shell);
        let mut is_over = false;
        let back = IconButton::new(Icon::Back, tr!("Back to the table")).with_text();
        top_bar(ui, shell, title, |ui, _| is_over = back.clicked(ui));
        if pane.ui(ui, shell).quit || is_over {
            self.watched = None;
        }
        true
    }

    pub fn ui(&mut self, ui: &mut Ui, live: &LiveMarks, shell: &mut Shell) {
        ui.horizontal_wrapped(|ui| self.tools(ui, live, shell));
        let Some(run) = &mut self.run else {
            ui.add_space(8.0);
            ui.label(tr!("Every bot in the hand-ins plays every other, once on each side, under the shipped rules. A win is worth 3 points and a draw 1."));
            return;
        };
        if let Some(problem) = &run.problem {
            widgets::banner(ui, Tone::Bad, problem.to_string());
        }
        let table = run.tournament.table(&run.matches);
        let mut wanted = None;
        two_panes(ui, ui.available_width() * 0.58, |ui, is_table| {
            ScrollArea::both().auto_shrink(false).show(ui, |ui| match is_table {
                true => run.table(ui, &table),
                false => wanted = run.matches_of(ui, &table),
            });
        });
        if let Some(played) = wanted.and_then(|index| run.matches.get(index)) {
            let mut pane = GamePane::new(shell);
            pane.game.open(Opening::Watch(run.tournament.recording(played).to_json().into()));
            self.watched = Some((run.title_of(played), pane));
        }
    }

    fn tools(&mut self, ui: &mut Ui, live: &LiveMarks, shell: &Shell) {
        if !live.is_served() {
            open_buttons(ui, shell);
        }
        ui.checkbox(&mut self.with_shipped_bots, tr!("With the shipped bots"));
        let shipped = self.mode.iter().filter(|_| self.with_shipped_bots);
        let mut entrants = live.found().map(|it| it.entrants.clone()).unwrap_or_default();
        entrants.extend(shipped.flat_map(tournament::bots_of));
        let count = entrants.len();
        let button = IconButton::new(Icon::Play, tr!("Play the tournament")).with_text().primary();
        if ui.add_enabled(count >= 2, button).clicked()
            && let Some(mode) = self.mode.clone()
        {
            self.run = Some(TournamentRun::new(Tournament::new(mode, entrants), live.seed()));
        }
        match self.run.as_ref().filter(|run| run.is_running()) {
            None => ui.weak(tr!("{count} bot." | "{count} bots.", count)),
            Some(TournamentRun { matches, pairings, .. }) => ui.weak(tr!(
                "Matches played: {done} of {all}.",
                done = matches.len(),
                all = pairings.len()
            )),
        };
    }
}

impl TournamentRun {
    fn new(tournament: Tournament, seed: u64) -> Self {
        let pairings = tournament.pairings(seed, 1);
        let (matches, playing, problem, picked) = Default::default();
        Self { tournament: Arc::new(tournament), pairings, matches, playing, problem, picked }
    }

    fn is_running(&self) -> bool {
        self.problem.is_none() && self.matches.len() < self.pairings.len()
    }

    fn tick(&mut self, service: &Service) {
        while let Some(played) = self.playing.front_mut().and_then(Pending::poll) {
            self.playing.pop_front();
            match played {
                Ok(played) => self.matches.push(played),
                Err(problem) => (self.problem, self.playing) = (Some(problem), VecDeque::new()),
            }
        }
        if self.is_running() {
            let next = self.pairings.iter().skip(self.matches.len() + self.playing.len());
            let play =
                |&pairing| service.call(PlayMatch { tournament: self.tournament.clone(), pairing });
            let room = service.parallel_tasks() - self.playing.len();
            self.playing.extend(next.take(room).map(play));
        }
    }

    fn name(&self, entrant: usize) -> &str {
        self.tournament.entrants().get(entrant).map_or("", |entrant| &entrant.name)
    }

    fn title_of(&self, played: &Match) -> String {
        let [first, second] = played.pairing.players.map(|player| self.name(player));
        tr!("{first} against {second}", first, second)
    }

    fn shown_row<'a>(&self, table: &'a [Standing]) -> Option<&'a Standing> {
        table.iter().find(|row| Some(row.entrant) == self.picked).or(table.first())
    }

    /// Large enough for a projector.
    fn table(&mut self, ui: &mut Ui, table: &[Standing]) {
        let shown = self.shown_row(table).map(|row| row.entrant);
        let colours = palette(ui);
        let builder = TableBuilder::new(ui)
            .striped(true)
            .vscroll(false)
            .cell_layout(Layout::left_to_right(Align::Center))
            .column(Column::auto().at_least(48.0))
            .column(Column::auto().at_least(160.0))
            .columns(Column::auto().at_least(56.0), 4);
        let headed = builder.header(28.0, |mut row| {
            for title in Standing::headings() {
                row.col(|ui| {
                    widgets::section(ui, title);
                });
            }
        });
        headed.body(|body| {
            body.rows(36.0, table.len(), |mut row| {
                let standing = &table[row.index()];
                let colour = if standing.rank == 1 { colours.warning } else { colours.text };
                let large = |number: usize| {
                    RichText::new(number.to_string()).font(bold(18.0)).color(colour)
                };
                let plain = |number: usize| RichText::new(number.to_string()).size(18.0);
                row.col(|ui| {
                    ui.label(large(standing.rank));
                });
                row.col(|ui| {
                    let name =
                        widgets::name_job(self.name(standing.entrant), bold(18.0), colours.text);
                    if ui.selectable_label(shown == Some(standing.entrant), name).clicked() {
                        self.picked = Some(standing.entrant);
                    }
                });
                let counts = [standing.wins, standing.draws, standing.losses].map(plain);
                for text in std::iter::once(large(standing.points)).chain(counts) {
                    row.col(|ui| {
                        ui.label(text);
                    });
                }
            });
        });
    }

    /// Gives the match that is to be watched.
    fn matches_of(&self, ui: &mut Ui, table: &[Standing]) -> Option<usize> {
        let row = self.shown_row(table)?;
        ui.heading(tr!("Matches of {bot}", bot = self.name(row.entrant)));
        if let Some(error) = &row.error {
            widgets::banner(ui, Tone::Warning, error);
        }
        let mut wanted = None;
        let own = |(_, played): &(usize, &Match)| played.pairing.players.contains(&row.entrant);
        for (index, played) in self.matches.iter().enumerate().filter(own) {
            let (result, colour) = match played.winner {
                None => (tr!("Drawn"), palette(ui).weak),
                Some(winner) if winner == row.entrant => (tr!("Won"), palette(ui).good),
                Some(_) => (tr!("Lost"), palette(ui).bad),
            };
            ui.horizontal(|ui| {
                let title = self.title_of(played);
                if widgets::icon_button(ui, Icon::Play, tr!("Watch {title}", title)) {
                    wanted = Some(index);
                }
                widgets::badge(ui, result, colour);
                ui.label(title);
            });
        }
        wanted
    }
}
