//! The tools, and what they do to the board.

use super::board::Board;
use crate::automaton::{BoardError, Place, Rect, Run, State, line};
use crate::pattern::Cells;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Select,
    Move,
    Why,
}

#[derive(Default)]
pub struct Editing {
    pub tool: Tool,
    /// The state that the pen draws.
    pub state: State,
    /// The cell that the pointer or the keyboard is on.
    pub cursor: Place,
    pub selection: Option<Rect>,
    /// Cells that follow the cursor until they are put down.
    pub held: Option<Cells>,
    /// The cell that "Why?" is about.
    pub questioned: Option<Place>,
    stroke: Option<Stroke>,
}

/// What is going on between a press and its release.
#[derive(Clone, Copy)]
enum Stroke {
    Painting { state: State, last: Place },
    Selecting { from: Place },
    Placing,
}

impl Editing {
    pub fn new() -> Self {
        Self { state: 1, ..Self::default() }
    }

    pub fn pick(&mut self, tool: Tool) {
        *self = Self {
            tool,
            state: self.state,
            cursor: self.cursor,
            selection: self.selection.filter(|_| matches!(tool, Tool::Select | Tool::Move)),
            ..Self::default()
        };
    }

    /// Lets go of the selection, the held cells and the question.
    pub fn let_go(&mut self) {
        self.selection = None;
        self.pick(self.tool);
    }

    pub fn is_pressed(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn is_painting(&self) -> bool {
        matches!(self.stroke, Some(Stroke::Painting { .. }))
    }

    pub fn press(&mut self, board: &mut Board, tool: Tool) -> Result<(), BoardError> {
        let (x, y) = self.cursor;
        let is_on_board = board.universe().space().area().is_none_or(|area| area.contains(x, y));
        self.stroke = match tool {
            _ if self.held.is_some() => Some(Stroke::Placing),
            Tool::Draw | Tool::Erase if is_on_board => {
                board.remember();
                // Starting on a cell like the pen's rubs out, so that a second click undoes the first.
                let erases = tool == Tool::Erase || board.universe().get(x, y) == self.state;
                let state = if erases { 0 } else { self.state };
                board.set_runs([Run { x, y, length: 1, state }])?;
                Some(Stroke::Painting { state, last: self.cursor })
            }
            Tool::Select => {
                self.selection = None;
                Some(Stroke::Selecting { from: self.cursor })
            }
            Tool::Why => {
                self.questioned = is_on_board.then_some(self.cursor);
                None
            }
            _ => None,
        };
        Ok(())
    }

    pub fn move_to(&mut self, board: &mut Board, place: Place) -> Result<(), BoardError> {
        if std::mem::replace(&mut self.cursor, place) == place {
            return Ok(());
        }
        let room = board.universe().space().area().unwrap_or(Rect::EVERYTHING);
        match &mut self.stroke {
            Some(Stroke::Painting { state, last }) => {
                let places = line(std::mem::replace(last, place), place)
                    .filter(|(x, y)| room.contains(*x, *y));
                board.set_runs(places.map(|(x, y)| Run { x, y, length: 1, state: *state }))?;
            }
            Some(Stroke::Selecting { from }) => {
                self.selection = Rect::spanning(*from, place).intersection(room)
            }
            Some(Stroke::Placing) | None => {}
        }
        Ok(())
    }

    pub fn release(&mut self, board: &mut Board) -> Result<(), BoardError> {
        let (Some(Stroke::Placing), Some(area)) = (self.stroke.take(), self.held_area()) else {
            return Ok(());
        };
        let cells = self.held.take().unwrap_or_default();
        self.selection = Some(area).filter(|_| self.tool == Tool::Select);
        board.remember();
        board.stamp(&cells, (area.left, area.top))
    }

    /// A second finger has come down, so the first was not meant to draw.
    pub fn abandon(&mut self, board: &mut Board) {
        if let Some(Stroke::Painting { .. }) = self.stroke.take() {
            board.abandon();
        }
    }

    pub fn hold(&mut self, cells: &Cells) {
        self.let_go();
        self.held = Some(cells.at_origin()).filter(|cells| cells.population() > 0);
    }

    /// Where the held cells would land: around the cursor.
    pub fn held_area(&self) -> Option<Rect> {
        Some(self.held.as_ref()?.area()?.centred_on(self.cursor))
    }

    pub fn delete(&mut self, board: &mut Board) {
        if let Some(area) = self.selection {
            board.remember();
            board.clear(area);
        }
    }

    /// Turns or flips the held cells, or else the selected ones around their middle.
    pub fn transform(
        &mut self,
        board: &mut Board,
        change: fn(&Cells) -> Cells,
    ) -> Result<(), String> {
        if let Some(held) = &mut self.held {
            *held = change(held);
            return Ok(());
        }
        let Some(selection) = self.selection else { return Ok(()) };
        let cells = Cells::from_runs(board.universe().runs_in(selection))
            .map_err(|error| error.to_string())?;
        let changed = change(&cells);
        let (Some(before), Some(size)) = (cells.area(), changed.area()) else { return Ok(()) };
        let after = size.centred_on(before.middle());
        board.remember();
        board.clear(selection);
        self.selection = Some(after);
        board.stamp(&changed, (after.left, after.top)).map_err(|error| error.to_string())
    }
}
