//! The box that takes the typing. Nothing else in the editor knows how text gets in, so this is
//! the place to put another kind of text area.

use std::ops::Range;
use std::sync::Arc;

use egui::style::ScrollAnimation;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Context, EventFilter, FocusDirection, Frame, Galley, Id, Margin, Pos2, Rect, Response,
    TextBuffer, TextEdit, TextStyle, Ui,
};

use super::edits::Draft;
use super::highlight::colour_rhai;
use super::text::{byte_at, character_at};
use super::typing::{self, Code};
use crate::ui::text_area::TextArea;

/// Room for the line numbers.
const GUTTER: i8 = 40;

/// The cursor, the undo steps and the focus of one file's text.
pub struct CodeInput {
    id: Id,
    /// The byte to scroll to in the next frame.
    reveal: Option<usize>,
    wants_focus: bool,
    leaving: bool,
    /// How much of the text was in view in the last frame.
    last_height: f32,
    showed_cursor: bool,
}

/// Where the text has been drawn.
pub struct DrawnText {
    pub response: Response,
    pub galley: Arc<Galley>,
    pub origin: Pos2,
}

impl CodeInput {
    pub fn new(id: Id) -> Self {
        Self {
            id,
            reveal: None,
            wants_focus: false,
            leaving: false,
            last_height: 0.0,
            showed_cursor: false,
        }
    }

    pub fn has_focus(&self, ctx: &Context) -> bool {
        ctx.memory(|memory| memory.has_focus(self.id))
            || TextArea::of(ctx).is_some_and(|area| area.is_open_for(self.id))
    }

    pub fn focus(&mut self) {
        self.wants_focus = true;
    }

    /// Hands the focus to the next control. Tab cannot, because it indents.
    pub fn leave(&mut self) {
        self.leaving = true;
    }

    /// In bytes.
    pub fn selection(&self, ctx: &Context, text: &str) -> Range<usize> {
        let range = self.cursor_range(ctx).as_sorted_char_range();
        byte_at(text, range.start.0)..byte_at(text, range.end.0)
    }

    pub fn select(&mut self, ctx: &Context, text: &str, range: Range<usize>) {
        let cursor = |byte| CCursor::new(character_at(text, byte));
        self.set_cursor_range(ctx, CCursorRange::two(cursor(range.start), cursor(range.end)));
        self.reveal(range.end);
    }

    pub fn reveal(&mut self, byte: usize) {
        self.reveal = Some(byte);
    }

    /// Runs a command as one undo step.
    pub fn change(&mut self, ctx: &Context, text: &mut String, command: impl FnOnce(&mut Draft)) {
        let mut state = TextEdit::load_state(ctx, self.id).unwrap_or_default();
        let mut undoer = state.undoer();
        undoer.add_undo(&(self.cursor_range(ctx), text.clone()));
        state.set_undoer(undoer);
        state.store(ctx, self.id);

        let mut draft = Draft { selection: self.selection(ctx, text), text };
        command(&mut draft);
        self.select(ctx, draft.text, draft.selection.clone());
    }

    /// Goes one change back, or forward again. egui also counts a move of the cursor as one.
    pub fn undo(&mut self, ctx: &Context, text: &mut String, forward: bool) {
        let mut state = TextEdit::load_state(ctx, self.id).unwrap_or_default();
        let (mut undoer, mut now) = (state.undoer(), (self.cursor_range(ctx), text.clone()));
        while let Some(then) = if forward { undoer.redo(&now) } else { undoer.undo(&now) } {
            now = then.clone();
            state.cursor.set_char_range(Some(now.0));
            if now.1 != *text {
                self.reveal(byte_at(&now.1, now.0.primary.index.0));
                *text = now.1;
                break;
            }
        }
        state.set_undoer(undoer);
        state.store(ctx, self.id);
    }

    /// Draws the text at least `height` high. `name` is for screen readers.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        text: &mut String,
        editable: bool,
        height: f32,
        name: &str,
    ) -> DrawnText {
        let platform = TextArea::of(ui.ctx());
        if let Some(typed) = platform.as_ref().and_then(|area| area.take_text(self.id)) {
            *text = typed;
        }
        let leaving = std::mem::take(&mut self.leaving);
        let (had_focus, selection) = (self.has_focus(ui.ctx()), self.cursor_range(ui.ctx()));
        if had_focus {
            ui.input_mut(|input| typing::prepare_typing(&mut input.events));
        }
        if leaving {
            ui.memory_mut(|memory| {
                memory.set_focus_lock_filter(self.id, EventFilter::default());
                memory.move_focus(FocusDirection::Next);
            });
        }
        let (mut fixed, mut code);
        let buffer: &mut dyn TextBuffer = if editable {
            code = Code(text);
            &mut code
        } else {
            fixed = text.as_str();
            &mut fixed
        };
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = colour_rhai(ui, text.as_str());
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let output = TextEdit::multiline(buffer)
            .id(self.id)
            .font(TextStyle::Monospace)
            .event_filter(EventFilter {
                tab: editable && !leaving,
                escape: true,
                horizontal_arrows: true,
                vertical_arrows: true,
            })
            .frame(Frame::NONE.inner_margin(Margin { left: GUTTER, right: 12, top: 6, bottom: 6 }))
            .desired_width(f32::INFINITY)
            .min_size(egui::vec2(0.0, height))
            .cursor_at_end(false)
            .layouter(&mut layouter)
            .show(ui);
        let response = output.response.response.accessible_name(name);
        // egui drops the selection with the focus, but the menu and the search work on it.
        if !had_focus && !response.has_focus() {
            self.set_cursor_range(ui.ctx(), selection);
        }
        let drawn = DrawnText { response, galley: output.galley, origin: output.galley_pos };
        if std::mem::take(&mut self.wants_focus) {
            drawn.response.request_focus();
        }
        if let Some(area) = platform {
            // With the focus, this box would bring up the on-screen keyboard itself.
            drawn.response.surrender_focus();
            if editable && drawn.response.clicked() {
                area.open(ui.ctx(), self.id, name, text, self.selection(ui.ctx(), text).end);
            }
        }
        if let Some(byte) = self.reveal.take() {
            let place = drawn.place_of(byte).expand2(egui::vec2(0.0, 40.0));
            ui.scroll_to_rect(place, (!ui.is_rect_visible(place)).then_some(Align::Center));
        }
        self.keep_cursor_in_view(ui, &drawn, height);
        drawn
    }

    /// A problem's card or a notice takes room from the text, and may hide the line being typed.
    /// Someone who has scrolled away from the cursor is reading, and is left alone.
    fn keep_cursor_in_view(&mut self, ui: &Ui, drawn: &DrawnText, height: f32) {
        let has_shrunk = height < std::mem::replace(&mut self.last_height, height);
        if !self.has_focus(ui.ctx()) {
            return self.showed_cursor = false;
        }
        let cursor = self.cursor_range(ui.ctx()).primary.index.0;
        let line = drawn.place_of(byte_at(drawn.galley.text(), cursor));
        if has_shrunk && self.showed_cursor {
            let with_next_line = line.with_max_y(line.bottom() + line.height());
            ui.scroll_to_rect_animation(with_next_line, None, ScrollAnimation::none());
        } else {
            self.showed_cursor = ui.clip_rect().y_range().intersects(line.y_range());
        }
    }

    fn set_cursor_range(&self, ctx: &Context, range: CCursorRange) {
        let mut state = TextEdit::load_state(ctx, self.id).unwrap_or_default();
        state.cursor.set_char_range(Some(range));
        state.store(ctx, self.id);
    }

    fn cursor_range(&self, ctx: &Context) -> CCursorRange {
        let state = TextEdit::load_state(ctx, self.id);
        state.and_then(|state| state.cursor.char_range()).unwrap_or_default()
    }
}

impl DrawnText {
    /// The upright line in front of a byte, on the screen.
    pub fn place_of(&self, byte: usize) -> Rect {
        let index = character_at(self.galley.text(), byte).into();
        let place = self.galley.pos_from_cursor(CCursor { index, prefer_next_row: true });
        place.translate(self.origin.to_vec2())
    }

    /// What a range of bytes covers on the screen: one rectangle a row.
    pub fn cover(&self, range: Range<usize>) -> Vec<Rect> {
        let (start, end) = (self.place_of(range.start), self.place_of(range.end));
        let rows = self.galley.rows.iter().map(|row| row.rect().translate(self.origin.to_vec2()));
        rows.filter(|row| (start.top()..=end.bottom()).contains(&row.center().y))
            .map(|row| {
                let left = if row.center().y < start.bottom() { start.left() } else { row.left() };
                let right = if row.center().y > end.top() { end.left() } else { row.right() };
                Rect::from_x_y_ranges(left..=right.max(left + 7.0), row.y_range())
            })
            .collect()
    }

    /// The byte of the character under the pointer.
    pub fn hovered_byte(&self) -> Option<usize> {
        let pointer = self.response.hover_pos()?;
        let nearest = self.galley.cursor_from_pos(pointer - self.origin).index.0;
        let text = self.galley.text();
        let place = self.place_of(byte_at(text, nearest));
        let character = nearest.saturating_sub(usize::from(pointer.x < place.left()));
        place.expand2(egui::vec2(8.0, 0.0)).contains(pointer).then(|| byte_at(text, character))
    }
}
