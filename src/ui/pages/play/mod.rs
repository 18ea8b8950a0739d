//! The page on which a mode is played.

mod open;
mod script_pane;

use egui::{Frame, Popup, Ui, Vec2, ViewportCommand, WindowLevel, vec2};

use crate::base::{Diagnostic, language};
use crate::game::Input;
use crate::mode::saves::Save;
use crate::service::Pending;
use crate::service::game::Request;
use crate::tr;
use crate::ui::codes;
use crate::ui::game::{GamePane, PaneResponse};
use crate::ui::scripts::ScriptsPane;
use crate::ui::widgets::{self, Icon, IconButton, SourceLine, Tone};
use crate::ui::{Page, PickedFile, Route, Shell, theme, top_bar};

pub struct Play {
    name: String,
    origin: Origin,
    pane: GamePane,
    /// From when they are first opened.
    scripts: Option<ScriptsPane>,
    shows_scripts: bool,
    /// There is an unfinished game to go back to.
    offers_last: bool,
    /// The game has moved on from the link that opened it.
    has_left_link: bool,
    /// The game as a file, while that is on its way.
    recording: Option<(RecordingUse, Pending<String>)>,
    /// The window's size before it became a small one on top of all others.
    pinned_from: Option<Vec2>,
}

/// What the page was opened with.
enum Origin {
    Mode,
    Code,
    /// A saved game, by the name of its file.
    File(String),
}

/// What the user wants the game as a file for.
enum RecordingUse {
    Save,
    Watch,
    Export,
}

const PINNED_SIZE: Vec2 = vec2(312.0, 232.0);

impl Play {
    fn title(&self) -> String {
        let title = self.pane.game.mode().map(|mode| &mode.manifest.title);
        language::translate(title.unwrap_or(&self.name))
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let is_wide = !theme::is_narrow(ui.ctx());
        let button = |icon, label| IconButton::new(icon, label).with_text_if(is_wide);
        if self.pane.game.frame().is_some() {
            let more = ui.add(IconButton::new(Icon::More, tr!("More")));
            Popup::menu(&more).show(|ui| self.menu(ui, shell));
            if !self.pane.is_device() {
                if button(Icon::Save, tr!("Save")).clicked(ui) {
                    self.record(RecordingUse::Save);
                }
            } else if cfg!(not(target_arch = "wasm32"))
                && button(Icon::Pin, tr!("Small window on top")).clicked(ui)
            {
                self.pinned_from = Some(ui.ctx().content_rect().size());
                set_window(ui.ctx(), PINNED_SIZE, WindowLevel::AlwaysOnTop);
            }
        }
        if is_wide
            && self.is_for_the_class(shell)
            && button(Icon::Class, tr!("Play across the class")).clicked(ui)
        {
            shell.go(Route::Lobby(Some(self.name.clone())));
        }
        if button(Icon::Code, tr!("Open the scripts")).selected(self.shows_scripts).clicked(ui) {
            match self.shows_scripts {
                true => self.shows_scripts = false,
                false => _ = self.show_scripts(shell),
            }
        }
    }

    fn menu(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if widgets::menu_item(ui, tr!("Watch this game again")) {
            self.record(RecordingUse::Watch);
        }
        if widgets::menu_item(ui, tr!("Save as a file")) {
            self.record(RecordingUse::Export);
        }
        if widgets::menu_item(ui, tr!("Open a saved game")) {
            shell.ask_for_file(&tr!("Saved games"), &["json"]);
        }
        let takes_codes = self.pane.game.frame().is_some_and(|frame| frame.takes_codes);
        if takes_codes && widgets::menu_item(ui, tr!("Open a code")) {
            codes::open_code_dialog(shell);
        }
        if self.is_for_the_class(shell) && widgets::menu_item(ui, tr!("Play across the class")) {
            shell.go(Route::Lobby(Some(self.name.clone())));
        }
        let game = &self.pane.game;
        for variant in game.mode().iter().flat_map(|mode| mode.manifest.match_variants()) {
            let label = match language::translate(&variant) {
                variant if variant.is_empty() => tr!("Try a match alone"),
                variant => tr!("Try a match alone: {variant}", variant),
            };
            if widgets::menu_item(ui, label) {
                game.restart();
                game.send(Request::Input(Input::Match(variant)));
            }
        }
    }

    fn is_for_the_class(&self, shell: &Shell) -> bool {
        let has_seats = self.pane.game.mode().is_some_and(|mode| !mode.manifest.seats.is_empty());
        has_seats && shell.class_client().is_some()
    }

    fn record(&mut self, purpose: RecordingUse) {
        self.recording = Some((purpose, self.pane.game.recording()));
    }

    /// Uses the game as a file, once that is there.
    fn use_recording(&mut self, shell: &mut Shell) -> Option<()> {
        let (purpose, pending) = self.recording.as_mut()?;
        let json = shell.report(pending.poll()?.map_err(|problem| problem.message))?;
        let file_name = Save::next(&shell.workspace, &self.name).file_name();
        match purpose {
            RecordingUse::Watch => shell.go(Route::Watch(PickedFile::new(file_name, json))),
            RecordingUse::Export => shell.save_file(&file_name, json),
            RecordingUse::Save => {
                let name = shell.report(Save::add(&shell.workspace, &self.name, &json))?.label();
                let text = tr!("Saved as \"{name}\". You find it on the home screen.", name);
                shell.toast(Tone::Good, text);
            }
        }
        Some(())
    }

    fn unpin(&mut self, context: &egui::Context) {
        if let Some(size) = self.pinned_from.take() {
            set_window(context, size, WindowLevel::Normal);
        }
    }

    fn pinned_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let corner = ui.max_rect().right_bottom() + vec2(-112.0, -55.0);
        let response = self.pane.bare_ui(ui, shell);
        let is_over = response.quit || response.escaped || !self.pane.is_device();
        ui.spacing_mut().interact_size.y = 30.0;
        let button = IconButton::new(Icon::Fit, tr!("Back to the large window")).framed();
        if ui.place(egui::Rect::from_min_size(corner, Vec2::splat(30.0)), button).clicked()
            || is_over
        {
            self.unpin(ui.ctx());
        }
    }

    fn game_ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> PaneResponse {
        let (pane, game) = (&self.pane, &self.pane.game);
        if let (None, Some(problem)) = (game.frame(), game.refusal()) {
            return not_loading(ui, problem);
        }
        self.offers_last &= !game.frame().is_some_and(|frame| frame.was_played);
        if self.offers_last && game.frame().is_some() && !pane.is_device() {
            // It floats, so that the board does not jump under the first click.
            let area =
                egui::Area::new(egui::Id::unique("last game")).pivot(egui::Align2::CENTER_TOP);
            area.fixed_pos(ui.cursor().center_top() + vec2(0.0, 8.0)).show(ui.ctx(), |ui| {
                let button = IconButton::new(Icon::Play, tr!("Go on where you left off"));
                if button.with_text().primary().clicked(ui) {
                    shell.go(Route::Saved(Save::last(&self.name).path()));
                }
            });
        }
        self.pane.ui(ui, shell)
    }
}

impl Page for Play {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.pane.poll(shell);
        if let Some(mut error) = self.refusal() {
            return error.ui(ui, shell);
        }
        self.use_recording(shell);
        self.follow_edits(shell);
        if self.pinned_from.is_some() {
            return self.pinned_ui(ui, shell);
        }
        top_bar(ui, shell, &self.title(), |ui, shell| self.buttons(ui, shell));
        let response = self.panes(ui, shell);
        if let Some(SourceLine { file, line }) = response.jump {
            self.show_scripts(shell).jump_to(&file, line);
        }
        // Esc is also how one leaves the editor, so one too many must not end the game.
        if response.quit || (response.escaped && !self.shows_scripts) {
            shell.quit();
        }
        self.has_left_link |= self.pane.game.is_saved();
    }

    /// Once the game is saved, its link leads to the save, so that a reload goes on with it.
    fn route(&self) -> Option<Route> {
        self.has_left_link.then(|| {
            if self.shows_scripts {
                Route::Scripts(self.name.clone())
            } else if self.pane.game.is_saved() {
                Route::Saved(Save::last(&self.name).path())
            } else {
                Route::Mode(self.name.clone())
            }
        })
    }

    fn save(&mut self, shell: &mut Shell) {
        self.unpin(shell.context());
        self.scripts.iter_mut().for_each(ScriptsPane::save);
        shell.report(self.pane.game.save());
    }
}

fn set_window(context: &egui::Context, size: Vec2, level: WindowLevel) {
    context.send_viewport_cmd(ViewportCommand::Maximized(false));
    context.send_viewport_cmd(ViewportCommand::InnerSize(size));
    context.send_viewport_cmd(ViewportCommand::WindowLevel(level));
}

fn not_loading(ui: &mut Ui, problem: &Diagnostic) -> PaneResponse {
    let jump = Frame::new().inner_margin(16).show(ui, |ui| {
        ui.set_max_width(ui.available_width().min(720.0));
        ui.heading(tr!("This mode cannot start yet"));
        ui.weak(tr!("It starts by itself once this is mended."));
        widgets::problem_card(ui, problem)
    });
    PaneResponse { jump: jump.inner, ..PaneResponse::default() }
}
