//! A running game on the screen: its board and panel, and the ways to look into it.

mod animation;
mod autosave;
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
mod replace;
mod toolbar;
mod why;
mod why_rule;

use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Ui};
use web_time::Instant;

use super::Shell;
use super::board::Looks;
use super::codes::ShareDialog;
use crate::automaton::Grid;
use crate::base::Diagnostic;
use crate::game::{Game, Input, Layout, Memory, Request, Screen, View};
use crate::mode::{self, Mode, Session};
use autosave::Saving;
use board_view::BoardView;
use device::Device;
use keys::Keys;
use replace::Suspended;
use why::Why;
pub use why_rule::WhyRule;

/// Fills whatever room it gets, from a corner of the workbench to the whole window.
pub struct GamePane {
    session: Session,
    board: BoardView,
    device: Device,
    keys: Keys,
    /// While it is open, time stands still and clicks ask instead of playing.
    why: Option<Why>,
    /// While it is open, time stands still.
    shows_timeline: bool,
    /// How many times as fast a recording is watched. 0 holds it.
    replay_speed: u64,
    /// The rest of a recording is played as fast as it goes.
    is_skipping: bool,
    /// Why the newest code is not the one that runs.
    refused: Option<Diagnostic>,
    /// The game that a restart has replaced.
    before_restart: Option<Suspended>,
    /// The player's own game, while the board of a check is shown.
    before_check: Option<Suspended>,
    /// The mode as it is today, while the game runs other scripts that it was saved with.
    newer_mode: Option<Mode>,
    saving: Option<Saving>,
    /// The game's memory when it was last in step with the stored one.
    shared_memory: Option<Arc<Memory>>,
    /// The game's old scripts have not been shown all that is stored.
    lacks_memory: bool,
    share: Option<ShareDialog>,
    /// The app's time up to which the game has run, in milliseconds.
    clock: Option<u64>,
    layout: Layout,
    was_played: bool,
}

/// What the pane asks of the page around it.
#[derive(Debug, Default)]
pub struct PaneResponse {
    /// Show this line in the editor.
    pub jump: Option<Place>,
    /// The script wants to leave the game.
    pub quit: bool,
    /// Esc was pressed, and the game has no use for it.
    pub escaped: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

/// What is shown in this frame.
struct Scene<'a> {
    game: &'a Game,
    view: &'a View,
    looks: &'a Looks,
}

/// After a stall, a game catches up by at most this many milliseconds.
const MAX_CAUGHT_UP: u64 = 200;
/// Timers get this much of a frame. A game that needs more runs slower, and the window stays alive.
const TIMER_BUDGET: Duration = Duration::from_millis(40);
const BOT_POLL: Duration = Duration::from_millis(40);

impl Scene<'_> {
    fn grid(&self) -> &Grid {
        self.view.board.as_ref().unwrap_or(&self.game.board.grid)
    }
}

impl Shell {
    /// A seed for a new game.
    pub fn seed(&self) -> u64 {
        self.start.seed.unwrap_or_else(crate::mode::fresh_seed)
    }
}

impl GamePane {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            board: BoardView::default(),
            device: Device::default(),
            keys: Keys::default(),
            why: None,
            shows_timeline: false,
            replay_speed: 1,
            is_skipping: false,
            refused: None,
            before_restart: None,
            before_check: None,
            newer_mode: None,
            saving: None,
            shared_memory: None,
            lacks_memory: false,
            share: None,
            clock: None,
            layout: Layout::default(),
            was_played: false,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Whether the player has done anything.
    pub fn was_played(&self) -> bool {
        self.was_played
    }

    pub fn is_device(&self) -> bool {
        self.layout == Layout::Device
    }

    /// Swaps the code. If it does not load, the last good code runs on, and the pane says so.
    pub fn reload(&mut self, mode: Result<Mode, Diagnostic>) {
        self.refused = mode.and_then(|mode| self.session.reload(mode)).err();
        if self.refused.is_none() && self.newer_mode.take().is_some() {
            self.shared_memory = None;
        }
    }

    /// Tells a game from a file what its mode is today, which a new game then runs.
    pub fn compare_scripts_with(&mut self, today: Mode) {
        self.newer_mode = Some(today).filter(|today| today.sources != self.session.mode().sources);
    }

    /// Plays the rest of a recording in slices, so that the window stays alive however long it is.
    pub fn skip_to_end(&mut self) {
        self.is_skipping = true;
    }

    /// Lets time pass and bots move. [`ui`](Self::ui) does it too, so call it only while hidden.
    pub fn tick(&mut self, context: &Context) {
        let now = (context.time() * 1000.0).round() as u64;
        let passed = now.saturating_sub(self.clock.replace(now).unwrap_or(now));
        let speed = if self.session.is_watching() { self.replay_speed } else { 1 };
        self.is_skipping &= self.session.is_watching() && self.session.problem().is_none();
        if self.why.is_some() || self.shows_timeline {
            return;
        }
        if self.is_skipping {
            let began = Instant::now();
            self.session.watch_while(|_| began.elapsed() < TIMER_BUDGET);
            return context.request_repaint();
        }
        if speed == 0 {
            return;
        }
        self.pass_time(passed.saturating_mul(speed), MAX_CAUGHT_UP * speed);
        self.session.poll_bots();
        if self.session.waits_for_bot() {
            context.request_repaint_after(BOT_POLL);
        }
        if let Some(wait) = self.session.wakes_in() {
            // egui wakes one frame early, which would cost a second frame for every ring.
            let early = Duration::from_secs_f32(context.input(|input| input.predicted_dt));
            context
                .request_repaint_after(Duration::from_millis(wait / speed).saturating_add(early));
        }
    }

    fn pass_time(&mut self, passed: u64, most_caught_up: u64) {
        let Some(first) = self.session.wakes_in() else { return };
        let mut left = passed.min(first.saturating_add(most_caught_up));
        let began = Instant::now();
        while let Some(next) = self.session.wakes_in() {
            self.session.pass_time(next.min(left));
            left -= next.min(left);
            if left == 0 || began.elapsed() > TIMER_BUDGET {
                break;
            }
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> PaneResponse {
        self.ui_with(ui, shell, true)
    }

    /// Only the game, for a window too small for more.
    pub fn bare_ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> PaneResponse {
        self.ui_with(ui, shell, false)
    }

    fn ui_with(&mut self, ui: &mut Ui, shell: &mut Shell, has_bars: bool) -> PaneResponse {
        let mut response = PaneResponse::default();
        let room = ui.available_rect_before_wrap();
        ui.advance_cursor_after_rect(room);
        let ui = &mut layout::part(ui, "game pane", room);
        self.tick(ui.ctx());
        let screen = Screen { width: room.width() as i64, pointer: self.board.pointer };
        let screen = Screen { pointer: screen.pointer.filter(|_| self.takes_input()), ..screen };
        let view = self.session.view(screen);
        self.layout = view.layout;
        self.board.animation.add_effects(self.session.take_effects(), ui.ctx().time());
        if has_bars {
            self.bars(ui, shell);
        }
        response.jump = self.notices(ui, shell);
        let mut inputs = self.body(ui, &view, &mut response);
        for (key, is_repeat) in self.keys.pressed(ui) {
            match view.input_for_key(&key) {
                _ if key == "space" && self.is_device() => {}
                input if key == "escape" => response.escaped |= !is_repeat && self.escape(input),
                input @ Input::Key(_) => inputs.push(input),
                input => inputs.extend((!is_repeat).then_some(input)),
            }
        }
        inputs.into_iter().for_each(|input| self.send(input, ui.ctx()));
        self.share_memory(shell);
        self.save_if_due(shell);
        response.quit = self.serve_requests(shell);
        self.share.take_if(|share| !share.stays_open(shell));
        response
    }

    fn takes_input(&self) -> bool {
        self.why.is_none() && !self.session.is_rewound() && !self.session.is_watching()
    }

    fn send(&mut self, input: Input, context: &Context) {
        let hook = match input {
            Input::Click(..) => Some("on_click"),
            Input::Drag(..) => Some("on_drag"),
            Input::Key(_) => Some("on_key"),
            _ => None,
        };
        // The rest of a stroke must not wipe away the error that its first cell has raised.
        let is_cut_off = matches!(input, Input::Drag(..)) && self.session.problem().is_some();
        let is_heard = hook.is_none_or(|hook| self.session.program().has_hook(hook));
        if self.takes_input() && is_heard && !is_cut_off {
            self.session.send(input);
            self.was_played = true;
            self.shows_timeline = false;
            self.board.animation.wake(context.time());
            context.request_repaint();
        }
    }

    /// Esc closes what is open, or else goes to the game. Gives whether nobody had a use for it.
    fn escape(&mut self, input: Input) -> bool {
        if self.why.take().is_some() {
            return false;
        }
        if self.shows_timeline {
            self.close_timeline();
            return false;
        }
        let is_unused = matches!(input, Input::Key(_)) && {
            let mut trial = self.session.game().clone();
            self.session.program().apply(&mut trial, &input).is_ok()
                && trial == *self.session.game()
        };
        if is_unused || !self.takes_input() {
            return true;
        }
        self.session.send(input);
        false
    }

    /// Gives whether the script wants to quit.
    fn serve_requests(&mut self, shell: &mut Shell) -> bool {
        let name = self.session.mode().name.clone();
        let mut quit = false;
        for request in self.session.take_requests() {
            match request {
                Request::Quit => quit = true,
                Request::Share(data) => {
                    self.share = Some(ShareDialog::new(mode::code::encode(&name, &data), shell));
                }
            }
        }
        quit
    }
}
