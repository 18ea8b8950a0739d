//! Everything that a button or a key can do, in one place so that both do the same.

use super::Sandbox;
use super::editing::Tool;
use super::pace::SPEEDS;
use crate::automaton::{Rect, State};
use crate::pattern::Cells;
use crate::tr;
use crate::ui::Shell;
use crate::ui::widgets::Tone;

/// Filling more would hold up the window.
const MAX_CELLS_TO_FILL: u64 = 8192 * 8192;
/// On the plane, a fill covers the window, but at most this many cells a side.
const MAX_FILL_SIDE: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    StartOrStop,
    Step,
    Reset,
    Clear,
    Fill,
    Faster,
    Slower,
    Undo,
    Redo,
    Fit,
    ZoomIn,
    ZoomOut,
    Pick(Tool),
    PickState(State),
    SelectAll,
    LetGo,
    Copy,
    Cut,
    Paste,
    Delete,
    Rotate,
    Mirror,
    UpsideDown,
}

impl Sandbox {
    pub(super) fn act(&mut self, action: Action, shell: &mut Shell) {
        if let Err(message) = self.try_to(action, shell) {
            shell.toast(Tone::Bad, message);
        }
        shell.context().request_repaint();
    }

    fn try_to(&mut self, action: Action, shell: &mut Shell) -> Result<(), String> {
        if matches!(action, Action::Reset | Action::Clear | Action::Undo | Action::Redo) {
            self.pace.stop();
        }
        let (board, editing) = (&mut self.board, &mut self.editing);
        match action {
            Action::StartOrStop => self.pace.toggle(),
            Action::Step => self.pace.step_once(),
            Action::Reset => self.reset()?,
            Action::Clear => self.clear(),
            Action::Fill => self.fill()?,
            Action::Faster => self.pace.speed = (self.pace.speed + 1).min(SPEEDS.len() - 1),
            Action::Slower => self.pace.speed = self.pace.speed.saturating_sub(1),
            Action::Undo => board.undo(),
            Action::Redo => board.redo(),
            Action::Fit => self.fit(),
            Action::ZoomIn => self.camera.zoom_by(2.0, egui::Vec2::ZERO),
            Action::ZoomOut => self.camera.zoom_by(0.5, egui::Vec2::ZERO),
            Action::Pick(tool) => editing.pick(tool),
            Action::PickState(state) if usize::from(state) < board.rule().states.len() => {
                editing.pick(Tool::Draw);
                editing.state = state;
            }
            Action::PickState(_) => {}
            Action::SelectAll => {
                editing.pick(Tool::Select);
                editing.selection = board.universe().bounding_box();
            }
            Action::LetGo => editing.let_go(),
            Action::Copy => self.copy(shell)?,
            Action::Cut => {
                self.copy(shell)?;
                self.editing.delete(&mut self.board);
            }
            Action::Paste => self.ask_for_paste(shell),
            Action::Delete => editing.delete(board),
            Action::Rotate => editing.transform(board, Cells::rotated)?,
            Action::Mirror => editing.transform(board, Cells::mirrored)?,
            Action::UpsideDown => editing.transform(board, Cells::upside_down)?,
        }
        if matches!(action, Action::Undo | Action::Redo) {
            self.catch_up_with_script();
        }
        Ok(())
    }

    /// Shows a bounded board whole, and the cells of the plane with room around them.
    pub(super) fn fit(&mut self) {
        let universe = self.board.universe();
        let cells = universe.bounding_box().unwrap_or_default();
        let roomy = cells.widened(12 + cells.width.max(cells.height) / 16);
        self.camera.fit(universe.space().area().unwrap_or(roomy));
        self.editing.cursor = self.camera.middle();
    }

    fn reset(&mut self) -> Result<(), String> {
        let was_unedited = self.is_unedited();
        self.board.reset().map_err(|error| error.to_string())?;
        if was_unedited {
            self.mark_unedited();
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.set_board_aside();
        self.board.start_afresh();
        self.mark_unedited();
        self.observer.forget_populations();
        self.editing.let_go();
    }

    /// Fills the selection, or else a bounded board, or else the middle of the window.
    fn fill(&mut self) -> Result<(), String> {
        let selection = self.editing.selection;
        let area = selection.or(self.board.universe().space().area()).unwrap_or_else(|| {
            let seen = self.camera.visible();
            let [width, height] =
                [seen.width, seen.height].map(|side| (side * 3 / 4).clamp(1, MAX_FILL_SIDE));
            Rect { width, height, ..seen }.centred_on(self.camera.middle())
        });
        if area.width.saturating_mul(area.height) > MAX_CELLS_TO_FILL {
            let side = MAX_CELLS_TO_FILL.isqrt();
            return Err(tr!(
                "A random fill covers at most {side}×{side} cells. Select a smaller part.",
                side = side
            ));
        }
        match selection {
            Some(_) => self.board.remember(),
            None => self.clear(),
        }
        let states: Vec<State> =
            (1..self.board.rule().states.len()).map(|state| state as State).collect();
        let share = f64::from(self.fill_percent) / 100.0;
        self.board
            .scatter(area, share, &states, &mut self.chance)
            .map_err(|error| error.to_string())?;
        if selection.is_none() {
            self.mark_unedited();
        }
        Ok(())
    }
}
