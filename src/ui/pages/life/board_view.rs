//! The board on the screen: it takes the pointer and fingers, and shows what the tools are at.

use egui::{Align2, CursorIcon, FontId, Id, Painter, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::editing::Tool;
use super::{Sandbox, paint};
use crate::automaton::{BoardError, Rect};
use crate::tr;
use crate::ui::Shell;
use crate::ui::theme::DARK;
use crate::ui::widgets::{self, Tone};

pub fn id() -> Id {
    Id::unique("sandbox board")
}

impl Sandbox {
    pub(super) fn view(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let window = ui.available_rect_before_wrap();
        if !window.is_positive() {
            return;
        }
        self.camera.set_window(window, ui.pixels_per_point());
        let response = ui.interact(window, id(), Sense::click_and_drag());
        if let Err(error) = self.take_input(ui, &response) {
            shell.toast(Tone::Bad, error.to_string());
        }
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, self.description()));

        let painter = ui.painter_at(window);
        self.scene.paint(&painter, &self.board, &self.camera, &self.looks);
        self.paint_tools(&painter, &response);
        if !ui.input(|input| input.pointer.has_pointer()) || !response.hovered() {
            widgets::focus_ring(&painter, &response, 0, DARK.accent.gamma_multiply(0.5));
        }
        response.on_hover_cursor(if self.editing.tool == Tool::Move {
            CursorIcon::Grab
        } else {
            CursorIcon::Crosshair
        });
    }

    fn take_input(&mut self, ui: &Ui, response: &Response) -> Result<(), BoardError> {
        if response.has_focus() {
            self.take_board_keys(ui, response)?;
        }
        let is_moving = self.editing.tool == Tool::Move && self.editing.held.is_none();
        if self.camera.navigate(ui, response, is_moving) {
            self.editing.abandon(&mut self.board);
            return Ok(());
        }
        self.follow_pointer(response, &ui.input(|input| input.pointer.clone()))
    }

    fn follow_pointer(
        &mut self,
        response: &Response,
        pointer: &egui::PointerState,
    ) -> Result<(), BoardError> {
        let (board, editing) = (&mut self.board, &mut self.editing);
        let is_ours =
            response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        if let Some(point) = pointer
            .press_origin()
            .or(pointer.interact_pos())
            .filter(|_| is_ours && pointer.primary_pressed())
        {
            response.request_focus();
            self.camera.hold_still();
            editing.cursor = self.camera.place_at(point);
            editing.press(board, editing.tool)?;
        }
        // A pointer at rest leaves the cursor to the keyboard.
        let leads =
            editing.is_pressed() || response.hovered() && pointer.delta() != egui::Vec2::ZERO;
        if let Some(point) = pointer.interact_pos().filter(|_| leads) {
            editing.move_to(board, self.camera.place_at(point))?;
        }
        if pointer.primary_down() { Ok(()) } else { editing.release(board) }
    }

    fn paint_tools(&self, painter: &Painter, response: &Response) {
        let (camera, editing) = (&self.camera, &self.editing);
        let frame = |area, colour| paint::paint_frame(painter, camera, area, colour);
        if let Some(area) = editing.selection {
            frame(area, DARK.accent);
        }
        if let Some((x, y)) = editing.questioned {
            frame(Rect::spanning((x - 1, y - 1), (x + 1, y + 1)), DARK.weak);
            frame(Rect::spanning((x, y), (x, y)), DARK.warning);
        }
        let shows_cursor = response.hovered() || response.has_focus();
        if let (Some(cells), Some(area)) = (&editing.held, editing.held_area()) {
            paint::paint_ghost(painter, camera, cells, (area.left, area.top));
            frame(area, DARK.accent);
        } else if shows_cursor {
            frame(
                Rect::spanning(editing.cursor, editing.cursor),
                self.looks.contrasting().gamma_multiply(0.6),
            );
        }
        let ink = self.looks.contrasting().gamma_multiply(0.65);
        let write = |align: Align2, text: String| {
            let room = camera.window().shrink2(vec2(14.0, 10.0));
            let words = painter.layout(text, FontId::proportional(13.0), ink, room.width());
            let rect = align.align_size_within_rect(words.size(), room);
            painter.rect_filled(
                rect.expand2(vec2(7.0, 4.0)),
                6,
                self.looks.background.gamma_multiply(0.85),
            );
            painter.galley(rect.min, words, ink);
        };
        if shows_cursor {
            write(Align2::RIGHT_BOTTOM, format!("x {}, y {}", editing.cursor.0, editing.cursor.1));
        }
        if let Some(hint) = self.hint() {
            write(Align2::CENTER_TOP, hint);
        }
    }

    fn hint(&self) -> Option<String> {
        let editing = &self.editing;
        match editing.tool {
            _ if self.opening.is_some() => Some(tr!("Opening the pattern…")),
            _ if editing.held.is_some() => Some(tr!("Click where the pattern should go.")),
            Tool::Why if editing.questioned.is_none() => {
                Some(tr!("Click a cell to see what it will become, and why."))
            }
            Tool::Select if editing.selection.is_none() => {
                Some(tr!("Drag a frame around some cells."))
            }
            _ if self.board.universe().population() == 0 => {
                Some(tr!("Draw some cells, pick a pattern, or drop a pattern file here."))
            }
            _ => None,
        }
    }

    /// What a screen reader says.
    fn description(&self) -> String {
        let (x, y) = self.editing.cursor;
        let state = self.looks.label(self.board.universe().get(x, y));
        tr!(
            "Board. The cursor is at x {x}, y {y}: {state}. Arrows move it, and Enter uses the tool.",
            x = x,
            y = y,
            state = state
        )
    }
}
