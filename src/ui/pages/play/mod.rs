//! The page on which a mode is played.

mod open;
mod script_pane;

use egui::{Frame, Popup, Ui, Vec2, ViewportCommand, WindowLevel, vec2};

use super::Refusal;
use crate::base::{Diagnostic, language};
use crate::mode::saves::Save;
use crate::service::Pending;
use crate::tr;
use crate::ui::codes::CodeDialog;
use crate::ui::game::{GamePane, PaneResponse, Place};
use crate::ui::widgets::{self, Icon, IconButton, Tone};
use crate::ui::{Page, PickedFile, Route, Shell, theme, top_bar};
use script_pane::Scripts;

pub struct Play {
    name: String,
    origin: Origin,
    pane: GamePane,
    /// From when they are first opened.
    scripts: Option<Scripts>,
    /// There is an unfinished game to go back to.
    offers_last: bool,
    /// The game has moved on from the link that opened it.
    has_left_link: bool,
    /// The game as a file, for a wish that waits for it.
    recording: Option<(Wish, Pending<String>)>,
    code_dialog: Option<CodeDialog>,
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

const PINNED_SIZE: Vec2 = vec2(312.0, 232.0);

impl Play {
    fn title(&self) -> String {
        let title = self.pane.game.mode().map(|mode| &mode.manifest.title);
        language::translate(title.unwrap_or(&self.name))
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Wish> {
        let frame = self.pane.game.frame()?;
        let mut wish = None;
        let more = widgets::icon_button(ui, Icon::More, tr!("More"));
        Popup::menu(&more).show(|ui| {
            let mut entry = |text: String, it| {
                if ui.button(text).clicked() {
                    wish = Some(it);
                }
            };
            entry(tr!("Watch this game again"), Wish::Watch);
            entry(tr!("Save as a file"), Wish::Export);
            entry(tr!("Open a saved game"), Wish::Import);
            if frame.takes_codes {
                entry(tr!("Open a code"), Wish::Code);
            }
        });
        let is_wide = !theme::is_narrow(ui.ctx());
        let mut button = |icon, label, it| {
            if ui.add(IconButton::new(icon, label).with_text_if(is_wide)).clicked() {
                wish = Some(it);
            }
        };
        if !self.pane.is_device() {
            button(Icon::Save, tr!("Save"), Wish::Save);
        } else if cfg!(not(target_arch = "wasm32")) {
            button(Icon::Pin, tr!("Small window on top"), Wish::Pin);
        }
        wish
    }

    fn grant(&mut self, wish: Wish, shell: &mut Shell) {
        match wish {
            Wish::Save | Wish::Watch | Wish::Export => {
                self.recording = Some((wish, self.pane.game.recording()));
            }
            Wish::Import => shell.ask_for_file(&tr!("Saved games"), &["json"]),
            Wish::Code => self.code_dialog = Some(CodeDialog::default()),
            Wish::Pin => self.pin(shell.context(), true),
        }
    }

    /// Grants the wish that has waited for the game as a file, once that is there.
    fn use_recording(&mut self, shell: &mut Shell) {
        let Some((wish, pending)) = &mut self.recording else { return };
        let json = match pending.poll() {
            None => return,
            Some(Ok(json)) => json,
            Some(Err(problem)) => return shell.toast(Tone::Bad, problem.message),
        };
        let file_name = Save::next(&shell.workspace, &self.name).file_name();
        match wish {
            Wish::Watch => shell.go(Route::Watch(PickedFile::new(file_name, json))),
            Wish::Export => shell.save_file(&file_name, json),
            _ => match Save::add(&shell.workspace, &self.name, &json) {
                Ok(save) => {
                    let text = tr!(
                        "Saved as \"{name}\". You find it on the home screen.",
                        name = save.label()
                    );
                    shell.toast(Tone::Good, text);
                }
                Err(error) => shell.toast(Tone::Bad, error.to_string()),
            },
        }
    }

    fn pin(&mut self, context: &egui::Context, is_pinned: bool) {
        let (size, level) = match self.pinned_from.take() {
            Some(size) if !is_pinned => (size, WindowLevel::Normal),
            None if !is_pinned => return,
            before => {
                self.pinned_from = before.or(Some(context.content_rect().size()));
                (PINNED_SIZE, WindowLevel::AlwaysOnTop)
            }
        };
        context.send_viewport_cmd(ViewportCommand::Maximized(false));
        context.send_viewport_cmd(ViewportCommand::InnerSize(size));
        context.send_viewport_cmd(ViewportCommand::WindowLevel(level));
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
            self.pin(ui.ctx(), false);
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
                if ui
                    .add(
                        IconButton::new(Icon::Play, tr!("Go on where you left off"))
                            .with_text()
                            .primary(),
                    )
                    .clicked()
                {
                    shell.go(Route::Saved(Save::last(&self.name).path()));
                }
            });
        }
        self.pane.ui(ui, shell)
    }
}

/// What the buttons in the top bar ask for.
#[derive(Clone, Copy)]
enum Wish {
    Save,
    Watch,
    Export,
    Import,
    Code,
    Pin,
}

impl Page for Play {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.pane.poll(shell);
        if let Some(reason) = self.refusal() {
            return Refusal(reason).ui(ui, shell);
        }
        self.use_recording(shell);
        self.follow_edits(shell);
        if self.pinned_from.is_some() {
            return self.pinned_ui(ui, shell);
        }
        let (mut wish, mut toggles) = (None, false);
        top_bar(ui, shell, &self.title(), |ui| {
            wish = self.buttons(ui);
            let button =
                IconButton::new(Icon::Code, tr!("Open the scripts")).selected(self.shows_scripts());
            toggles = ui.add(button.with_text_if(!theme::is_narrow(ui.ctx()))).clicked();
        });
        if toggles && self.shows_scripts() {
            self.hide_scripts();
        } else if toggles {
            self.show_scripts(shell);
        }
        if let Some(wish) = wish {
            self.grant(wish, shell);
        }
        let response = self.panes(ui, shell);
        if let Some(Place { file, line }) = response.jump {
            self.show_scripts(shell).jump_to(&file, line);
        }
        // Esc is also how one leaves the editor, so one too many must not end the game.
        if response.quit || (response.escaped && !self.shows_scripts()) {
            shell.quit();
        }
        widgets::keep_open(&mut self.code_dialog, |dialog| dialog.stays_open(shell));
        self.has_left_link |= self.pane.game.is_saved();
    }

    /// Once the game is saved, its link leads to the save, so that a reload goes on with it.
    fn route(&self) -> Option<Route> {
        self.has_left_link.then(|| {
            if self.shows_scripts() {
                Route::Scripts(self.name.clone())
            } else if self.pane.game.is_saved() {
                Route::Saved(Save::last(&self.name).path())
            } else {
                Route::Mode(self.name.clone())
            }
        })
    }

    fn save(&mut self, shell: &mut Shell) {
        self.pin(shell.context(), false);
        self.scripts.iter_mut().for_each(|scripts| scripts.pane.save());
        if let Err(error) = self.pane.game.save() {
            shell.toast(Tone::Bad, error.to_string());
        }
    }
}

fn not_loading(ui: &mut Ui, problem: &Diagnostic) -> PaneResponse {
    let jumps = Frame::new().inner_margin(16).show(ui, |ui| {
        ui.set_max_width(ui.available_width().min(720.0));
        ui.heading(tr!("This mode cannot start yet"));
        ui.weak(tr!("It starts by itself once this is mended."));
        widgets::problem_card(ui, problem)
    });
    let place = Place { file: problem.file.clone(), line: problem.line };
    PaneResponse { jump: jumps.inner.then_some(place), ..PaneResponse::default() }
}
