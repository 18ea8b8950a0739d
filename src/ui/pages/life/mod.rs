//! The Life screen: a board of any size to draw on, under any rule.
//!
//! [`Sandbox`] holds the state. Each panel is an `impl` block in a file of its own, and what
//! buttons and keys both can do is an [`Action`](actions::Action).

mod actions;
mod autosave;
mod board;
mod board_view;
mod controls;
mod dialogs;
mod editing;
mod files;
mod keys;
mod layout;
mod observer;
mod pace;
mod paint;
mod pattern_panel;
mod rule_panel;
mod rule_scripts;
mod rules;
mod space_panel;
mod toolbar;

use egui::Ui;

use self::board::Board;
use self::layout::Tab;
use self::rules::{NamedRule, Rulebook};
use crate::automaton::{Space, State, Universe};
use crate::base::Rng;
use crate::classroom::HandIn;
use crate::mode::{self, Mode};
use crate::pattern::{Fate, RuleString};
use crate::script::Printed;
use crate::ui::board::{Camera, Looks};
use crate::ui::game::WhyRule;
use crate::ui::scripts::ScriptsPane;
use crate::ui::{Page, PickedFile, Route, Shell};

pub struct Sandbox {
    board: Board,
    pace: pace::Pace,
    observer: observer::Observer,
    editing: editing::Editing,
    camera: Camera,
    scene: paint::Scene,
    looks: Looks,

    opening: Option<files::Opening>,

    rulebook: Rulebook,
    scripts: ScriptsPane,
    trouble: Option<rule_scripts::Trouble>,
    printed: Vec<Printed>,
    typed_rule: rule_panel::TypedRule,
    why: WhyRule,

    tab: Tab,
    /// The panel beside the board in a wide window.
    side_tab: Tab,
    shows_scripts: bool,
    shelves: pattern_panel::Shelves,
    dialog: Option<dialogs::Dialog>,
    wanted_size: (u64, u64),
    fill_percent: u8,
    chance: Rng,
    /// The text that was last put on the clipboard.
    copied: String,
    saving: autosave::Saving,
    /// A link or a file opened the screen, and a reload must not open that again.
    began_with_file: bool,
}

impl Sandbox {
    /// The mode that opens a pattern file when no other sandbox is open.
    pub const USUAL_MODE: &str = "life";

    /// Whether a mode is a sandbox. While its manifest is broken, the original one decides.
    pub fn is_for(mode_name: &str, shell: &Shell) -> bool {
        let mode = Mode::load(&shell.workspace, mode_name).or_else(|_| Mode::shipped(mode_name));
        mode.is_ok_and(|mode| mode.manifest.sandbox)
    }

    /// Opens `file`, or else the board as it was left.
    pub fn new(
        mode_name: &str,
        file: Option<&PickedFile>,
        shell: &mut Shell,
    ) -> Result<Self, String> {
        let rule = NamedRule::of_text(RuleString::conway());
        let mut sandbox = Self {
            looks: Looks::plain(&rule.states),
            board: Board::new(
                Universe::new(rule.rule(), Space::Plane).map_err(|error| error.to_string())?,
                rule,
            ),
            pace: pace::Pace::default(),
            observer: observer::Observer::default(),
            editing: editing::Editing::new(),
            camera: Camera::default(),
            scene: paint::Scene::default(),

            opening: None,
            rulebook: Rulebook::new(&shell.workspace, mode_name),
            scripts: ScriptsPane::new(shell, mode_name),
            trouble: None,
            printed: Vec::new(),
            typed_rule: rule_panel::TypedRule::default(),
            why: WhyRule::default(),
            tab: Tab::Board,
            side_tab: Tab::Patterns,
            shows_scripts: false,
            shelves: pattern_panel::Shelves::default(),
            dialog: None,
            wanted_size: (120, 80),
            fill_percent: 35,
            chance: Rng::new(shell.seed()),
            copied: String::new(),
            saving: autosave::Saving::new(&shell.workspace, mode_name),
            began_with_file: file.is_some(),
        };
        sandbox.resume(shell);
        if let Some(file) = file {
            sandbox.open_picked(file.clone(), shell);
        }
        sandbox.follow_board(None);
        Ok(sandbox)
    }

    fn looks_now(&self) -> Looks {
        Looks::of(&self.rulebook.manifest, &self.board.rule().states)
    }

    /// Everything that goes on by itself.
    fn tick(&mut self, shell: &mut Shell) {
        let context = shell.context().clone();
        self.finish_opening(shell);
        if self.scripts.tick(&context, &shell.changed) {
            self.reload(shell);
        }
        let is_listed = |path: &String| {
            path.starts_with(files::FOLDER)
                || mode::autosave::earlier_number(mode::stem(path)).is_some()
        };
        if shell.changed.iter().any(is_listed) {
            self.shelves.list_again();
        }
        let fate = self.observer.fate(&self.board);
        let is_at_rest = matches!(fate, Some(Fate::Died | Fate::StillLife));
        // Cells that die while the pen is still down would make drawing impossible.
        let waits = is_at_rest || self.editing.is_painting();
        self.observer.count(&self.board);
        let observer = &mut self.observer;
        if let Err(error) =
            self.pace.advance(&context, &mut self.board, waits, |board| observer.count(board))
        {
            self.report(&error, shell);
        }
        self.observer.look_ahead(&context, &self.board, self.pace.is_running && !waits);
        if self.pace.is_running && !waits {
            self.follow(matches!(fate, Some(Fate::Spaceship { .. })));
        }
        self.take_printed();
    }

    /// While the user leaves the view alone, it travels with a spaceship, and widens when most of
    /// a growing pattern is out of sight.
    fn follow(&mut self, travels: bool) {
        let (universe, camera) = (self.board.universe(), &mut self.camera);
        let Some(fitted) = camera.fitted() else { return };
        if universe.space() != Space::Plane || camera.cell() < 4.0 {
            return;
        }
        let population_seen: u64 = universe.runs_in(camera.visible()).map(|run| run.length).sum();
        if travels && population_seen < universe.population() {
            camera.fit(fitted.centred_on(universe.bounding_box().unwrap_or(fitted).middle()));
        } else if !travels && population_seen * 4 < universe.population() * 3 {
            camera.fit(fitted.widened(fitted.width.max(fitted.height) / 4));
        }
    }

    /// Brings the panels in line after the rule or the space has changed, by whatever means.
    fn follow_board(&mut self, before: Option<(&NamedRule, Space)>) {
        let (rule, space) = (self.board.rule(), self.board.universe().space());
        if before.is_none_or(|(old, _)| old.states != rule.states) {
            self.editing.state = self.editing.state.min((rule.states.len() - 1) as State).max(1);
            self.looks = self.looks_now();
        }
        if let Some(source) =
            rule.source().filter(|_| before.is_none_or(|(old, _)| !old.is_version_of(rule)))
        {
            self.scripts.jump_to(&source.name, 0);
        }
        if let Some(area) = space.area().filter(|_| before.is_none_or(|(_, old)| old != space)) {
            self.wanted_size = (area.width, area.height);
        }
    }
}

impl Page for Sandbox {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (rule, space) = (self.board.rule().clone(), self.board.universe().space());
        if self.tab == Tab::Board || !crate::ui::theme::is_narrow(ui.ctx()) {
            self.take_shortcuts(ui, shell);
        }
        self.tick(shell);
        let edits = self.board.edits();
        self.layout(ui, shell);
        self.show_dialog(shell);
        if self.board.edits() != edits || self.board.rule().states != rule.states {
            ui.ctx().request_repaint();
        }
        self.follow_board(Some((&rule, space)));
        self.save_if_due(shell);
    }

    fn route(&self) -> Option<Route> {
        let is_open = self.began_with_file && self.opening.is_none();
        is_open.then(|| Route::Mode(self.rulebook.mode_name().to_owned()))
    }

    /// Takes whatever is not one of the app's own JSON files, since the content decides.
    fn open_file(&mut self, file: &PickedFile, shell: &mut Shell) -> bool {
        if ["json", HandIn::EXTENSION].contains(&file.extension().as_str()) {
            return false;
        }
        if file.extension() == "rhai" {
            self.add_dropped_script(file, shell);
        } else {
            self.open_picked(file.clone(), shell);
        }
        self.follow_board(None);
        true
    }

    fn save(&mut self, shell: &mut Shell) {
        self.scripts.save();
        self.save_board(shell);
    }
}
