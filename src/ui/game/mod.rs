//! A running game on the screen: its board and panel, and the ways to look into it.

mod animation;
mod banners;
mod board_view;
mod controls;
mod device;
mod dialog;
mod effects;
mod keys;
mod layout;
mod panel;
mod pixel_font;
mod seat_view;
mod toolbar;
mod why;
pub mod why_rule;

use std::time::Duration;

use egui::{Context, Ui};

use super::Shell;
use super::board::Looks;
use super::codes;
use super::widgets::{SourceLine, Tone};
use crate::automaton::Grid;
use crate::game::{self, Game, Layout, Screen, View};
use crate::live::{GameEvent, LiveGame};
use crate::service::game::Request;
use crate::workspace::Workspace;
use crate::{mode, tr};
use board_view::BoardView;
use device::Device;
use keys::Keys;
pub use seat_view::SeatView;
use why::WhyPanel;

/// Fills whatever room it gets, from a corner of the workbench to the whole window.
pub struct GamePane {
    pub game: LiveGame,
    board: BoardView,
    device: Device,
    keys: Keys,
    /// While it is open, time stands still and clicks ask instead of playing.
    why: Option<WhyPanel>,
    /// The moment on the timeline, while that is open. Time stands still meanwhile.
    timeline: Option<usize>,
    /// The seat from which a match is played or watched.
    seat: usize,
    /// How many times as fast a recording is watched. 0 holds it.
    replay_speed: u64,
    /// The rest of a recording is played as fast as it goes.
    is_skipping: bool,
    /// The app's time up to which the game has run, in milliseconds.
    clock: Option<u64>,
    /// What the game has asked for since the pane was last drawn.
    response: PaneResponse,
}

/// What the pane asks of the page around it.
#[derive(Default)]
pub struct PaneResponse {
    /// Show this line in the editor.
    pub jump: Option<SourceLine>,
    /// The script wants to leave the game.
    pub quit: bool,
    /// Esc was pressed, and the game has no use for it.
    pub escaped: bool,
}

/// What is shown in this frame.
struct Scene<'a> {
    game: &'a Game,
    view: &'a View,
    looks: &'a Looks,
}

impl Scene<'_> {
    fn grid(&self) -> &Grid {
        self.view.board.as_ref().unwrap_or(&self.game.board.grid)
    }
}

impl GamePane {
    /// It stays empty until its [`game`](Self::game) is opened.
    pub fn new(shell: &Shell) -> Self {
        Self::with_workspace(shell, &shell.workspace)
    }

    /// What the game remembers goes to this workspace.
    pub fn with_workspace(shell: &Shell, workspace: &Workspace) -> Self {
        Self {
            game: LiveGame::new(&shell.service, workspace, shell.start.seed),
            board: BoardView::default(),
            device: Device::default(),
            keys: Keys::default(),
            why: None,
            timeline: None,
            seat: 1,
            replay_speed: 1,
            is_skipping: false,
            clock: None,
            response: PaneResponse::default(),
        }
    }

    pub fn is_device(&self) -> bool {
        self.game.frame().is_some_and(|frame| frame.view.layout == Layout::Device)
    }

    /// Plays the rest of a recording in slices, so that it can be stopped however long it is.
    pub fn skip_to_end(&mut self) {
        self.is_skipping = true;
    }

    /// Takes in the game's replies, and saves it when that is due. Call it in every frame.
    pub fn poll(&mut self, shell: &mut Shell) {
        let now = shell.context().time();
        let mut events = self.game.poll(&shell.changed);
        if let Some(wait) = self.game.save_if_due(now, &mut events) {
            shell.context().request_repaint_after_secs(wait as f32);
        }
        for event in events {
            match event {
                GameEvent::Replaced => {
                    (self.board, self.timeline) = (BoardView::default(), None);
                    self.close_why();
                }
                GameEvent::Effects(effects) => self.board.animation.add_effects(effects, now),
                GameEvent::Request(game::Request::Quit) => self.response.quit = true,
                GameEvent::Request(game::Request::Share(data)) => {
if let Some(mode) = self.game.mode() {
codes::open_share_dialog(mode::code::encode(&mode.name, &data), shell);
}
                }
                GameEvent::Escaped => self.response.escaped = true,
                GameEvent::MovedAside => shell.toast(
                    Tone::Info,
                    tr!(
                        "The game that you left before is on the home screen, under \"Earlier games\"."
                    ),
                ),
                GameEvent::NotStored(error) => shell.toast(Tone::Bad, error.to_string()),
            }
        }
    }

    /// Lets time pass and bots move. [`ui`](Self::ui) does it too, so call it only while hidden.
    pub fn tick(&mut self, context: &Context) {
        let now = (context.time() * 1000.0).round() as u64;
        let passed = now.saturating_sub(self.clock.replace(now).unwrap_or(now));
        let Some(frame) = self.game.frame() else { return };
        let speed = if frame.is_watching { self.replay_speed } else { 1 };
        self.is_skipping &= frame.is_watching && frame.problem.is_none();
        if self.why.is_some() || self.timeline.is_some() {
            return;
        }
        if self.is_skipping {
            if !self.game.is_waiting() {
                self.game.send(Request::Skip);
            }
        } else if speed > 0
            && let Some(wait) = self.game.pass_time(passed, speed)
        {
            // egui wakes one frame early, which would cost one more frame for every ring.
            let early = Duration::from_secs_f32(context.input(|input| input.predicted_dt));
            context.request_repaint_after(Duration::from_millis(wait).saturating_add(early));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &Shell) -> PaneResponse {
        self.ui_with(ui, shell, true)
    }

    /// Only the game, for a window too small for more.
    pub fn bare_ui(&mut self, ui: &mut Ui, shell: &Shell) -> PaneResponse {
        self.ui_with(ui, shell, false)
    }

    fn ui_with(&mut self, ui: &mut Ui, shell: &Shell, has_toolbar: bool) -> PaneResponse {
        let room = ui.available_rect_before_wrap();
        ui.advance_cursor_after_rect(room);
        let ui = &mut layout::part(ui, "game pane", room);
        self.tick(ui.ctx());
        if let Some(frame) = self.game.frame().cloned() {
            if has_toolbar {
                self.toolbar(ui, &frame, shell);
            }
            self.response.jump = self.banners(ui, &frame);
            for input in self.body(ui, &frame) {
                self.play(Request::Input(input), ui.ctx());
            }
        } else {
            ui.centered_and_justified(|ui| ui.weak(tr!("The game is starting.")));
        }
        self.keyboard(ui);
        let pointer = self.board.pointer.filter(|_| self.takes_input());
        self.game.set_screen(Screen { width: room.width() as i64, pointer, seat: self.seat });
        std::mem::take(&mut self.response)
    }

    /// Esc closes what is open before it goes to the game.
    fn keyboard(&mut self, ui: &mut Ui) {
        for (key, is_repeat) in self.keys.pressed(ui) {
            match key.as_str() {
                "space" if self.is_device() => {}
                "escape" if is_repeat => {}
                "escape" if self.why.is_some() => self.close_why(),
                "escape" if self.timeline.is_some() => self.close_timeline(),
                "escape" if !self.takes_input() => self.response.escaped = true,
                _ => self.play(Request::Key { key, is_repeat }, ui.ctx()),
            }
        }
    }

    /// Keys that are pressed while the game starts wait for it.
    fn takes_input(&self) -> bool {
        self.why.is_none() && self.game.frame().is_none_or(|frame| frame.is_live())
    }

    fn play(&mut self, request: Request, context: &Context) {
        if self.takes_input() {
            self.game.send(request);
            self.timeline = None;
            self.board.animation.wake(context.time());
        }
    }

    fn close_why(&mut self) {
        if self.why.take().is_some() {
            self.game.send(Request::Why(None));
        }
    }

    /// Returns to the present.
    fn close_timeline(&mut self) {
        self.timeline = None;
        self.game.send(Request::Rewind(usize::MAX));
    }
}
