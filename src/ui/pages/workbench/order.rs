//! A step whose lines are put in order: by dragging, with buttons, or with the arrow keys.

use egui::{
    Align, Align2, Color32, CursorIcon, FontId, Frame, Id, Key, Label, Layout, Margin, Modifiers,
    Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2,
};

use super::Workbench;
use crate::base::Severity;
use crate::lesson::{Puzzle, PuzzleLine, StepKind};
use crate::live::Checked;
use crate::tr;
use crate::ui::editor::colour_rhai;
use crate::ui::theme::{ROUNDING, palette};
use crate::ui::widgets::{Icon, IconButton, focus_ring, keep_arrow_keys};

/// One level of indentation, in points.
const INDENT: f32 = 18.0;
const PADDING: f32 = 8.0;
const GAP: f32 = 3.0;

impl Workbench {
    /// `None` also for a file that was changed in another way than by moving lines. That opens in
    /// the editor, where it can be mended or reset.
    pub(super) fn puzzle(&self) -> Option<Puzzle> {
        let step = Some(self.student.step()).filter(|step| step.kind == StepKind::Order)?;
        let starter = Puzzle::of(&step.starter)?;
        Puzzle::of(self.editor.text_of(&step.file)?).filter(|it| it.has_the_lines_of(&starter))
    }

    /// The line of a mistake that keeps the checks from running, and what it is.
    pub(super) fn mistake_in(&self, puzzle: &Puzzle) -> Option<(usize, String)> {
        if let Some(line) = puzzle.closed_too_early() {
            let text =
                tr!("The red line closes a bracket that is not open yet. Move it further down.");
            return Some((line.number, text));
        }
        let lints = self.session.pipeline().lints().iter();
        let in_checks = self.fresh_results().into_iter().flat_map(Checked::problems);
        let in_checks =
            in_checks.filter(|it| puzzle.lines.iter().any(|line| line.number == it.line));
        let mut errors = lints.chain(in_checks).filter(|it| it.severity == Severity::Error);
        // Its hint is left out, since that asks for typing.
        let error = errors.find(|it| it.file == self.student.step().file)?;
        Some((
            error.line,
            tr!("The red line cannot stand there. {problem}", problem = error.message),
        ))
    }

    pub(super) fn puzzle_pane(&mut self, ui: &mut Ui, puzzle: Puzzle) {
        let colours = palette(ui);
        let file = self.student.step().file.clone();
        self.editor.forget_destination();
        let mistake = self.mistake_in(&puzzle).map(|(line, _)| (line, colours.bad));
        let marked = mistake.or(self.editor.pointed_line(&file).map(|line| (line, colours.accent)));
        let scroll = ScrollArea::vertical().id_salt(&file).auto_shrink(false);
        let shown = Frame::NONE.fill(colours.sunken).show(ui, |ui| {
            scroll.content_margin(Margin::same(10)).show(ui, |ui| lines(ui, &puzzle, marked)).inner
        });
        if let Some((from, to)) = shown.inner.filter(|(from, to)| from != to) {
            ui.memory_mut(|memory| {
                // The keyboard follows the line, and an arrow key must not move it on from there.
                memory.request_focus(row_id(to));
                memory.move_focus(egui::FocusDirection::None);
            });
            self.write_step(ui.ctx(), &puzzle.script_after_move(from, to));
        }
    }
}

fn row_id(index: usize) -> Id {
    Id::unique(("puzzle line", index))
}

/// Gives from which index to which a line is to move.
fn lines(ui: &mut Ui, puzzle: &Puzzle, marked: Option<(usize, Color32)>) -> Option<(usize, usize)> {
    ui.spacing_mut().item_spacing.y = GAP;
    ui.weak(tr!("Drag the lines into the right order, or use their arrows."));
    ui.add(Label::new(colour_rhai(ui, &puzzle.head)).wrap());
    let (mut rows, mut moved) = (Vec::new(), None);
    for (index, (line, indent)) in puzzle.lines.iter().zip(puzzle.indents()).enumerate() {
        let border = marked.filter(|(number, _)| *number == line.number).map(|(_, colour)| colour);
        let row = Row { line, index, count: puzzle.lines.len(), indent, border };
        let (response, to) = row.ui(ui);
        moved = moved.or(to.map(|to| (index, to)));
        rows.push(response);
    }
    ui.add(Label::new(colour_rhai(ui, &puzzle.tail)).wrap());
    moved.or(drag(ui, &rows))
}

/// Shows where a dragged line would land. Gives the move once it is let go.
fn drag(ui: &Ui, rows: &[Response]) -> Option<(usize, usize)> {
    let from = rows.iter().position(|row| row.dragged() || row.drag_stopped())?;
    let pointer = ui.input(|input| input.pointer.interact_pos())?;
    let is_above = |at: &usize| *at != from && rows[*at].rect.center().y < pointer.y;
    let to = (0..rows.len()).filter(is_above).count();
    if to != from {
        let rect = rows[to].rect.expand(GAP / 2.0);
        let y = if to < from { rect.top() } else { rect.bottom() };
        ui.painter().hline(rect.x_range(), y, (3.0, palette(ui).accent));
    }
    ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    rows[from].drag_stopped().then_some((from, to))
}

struct Row<'a> {
    line: &'a PuzzleLine,
    index: usize,
    count: usize,
    indent: usize,
    border: Option<Color32>,
}

impl Row<'_> {
    /// Also gives the index that a button or a key sends the line to.
    fn ui(&self, ui: &mut Ui) -> (Response, Option<usize>) {
        let (colours, button) = (palette(ui), ui.spacing().interact_size.y);
        let margin = INDENT * (self.indent + 1).min(5) as f32;
        let mut job = colour_rhai(ui, &self.line.code);
        job.wrap.max_width = (ui.available_width() - margin - 2.0 * (button + PADDING)).max(40.0);
        let code = ui.painter().layout_job(job);
        let (_, room) =
            ui.allocate_space(vec2(ui.available_width(), button.max(code.size().y + PADDING)));
        let rect = room.with_min_x(room.left() + margin);
        let handle = rect.with_max_x(rect.right() - 2.0 * button);
        let response = ui.interact(handle, row_id(self.index), Sense::click_and_drag());
        let name = tr!("Place {number}: {code}", number = self.index + 1, code = self.line.code);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if response.clicked() {
            response.request_focus();
        }

        let lift = if response.dragged() { 0.3 } else { 0.0 };
        let fill = colours.surface.lerp_to_gamma(colours.accent, lift);
        let border = self.border.map_or((1.0, colours.line), |colour| (2.0, colour));
        ui.painter().rect(rect, ROUNDING, fill, border, StrokeKind::Inside);
        let corner = pos2(rect.left() + PADDING, rect.center().y - code.size().y / 2.0);
        ui.painter().galley(corner, code, colours.text);
        // Messages name a line by this number.
        let (number, font) = (self.line.number, FontId::monospace(11.0));
        ui.painter().text(room.left_center(), Align2::LEFT_CENTER, number, font, colours.weak);
        focus_ring(
            ui.painter(),
            &response.clone().with_new_rect(handle.shrink(2.0)),
            ROUNDING,
            colours.text,
        );

        let to = self.arrows(ui, rect.with_min_x(handle.right()), response.has_focus());
        (response.on_hover_cursor(CursorIcon::Grab), to)
    }

    fn arrows(&self, ui: &mut Ui, room: Rect, has_focus: bool) -> Option<usize> {
        let number = self.line.number;
        let ways = [
            (
                Icon::Up,
                Key::ArrowUp,
                tr!("Move line {number} up", number),
                self.index.checked_sub(1),
            ),
            (
                Icon::Down,
                Key::ArrowDown,
                tr!("Move line {number} down", number),
                Some(self.index + 1).filter(|to| *to < self.count),
            ),
        ];
        if has_focus {
            keep_arrow_keys(ui, row_id(self.index));
        }
        let builder = egui::UiBuilder::new().id_salt(self.index).max_rect(room);
        let ui = &mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
        ui.spacing_mut().item_spacing.x = 0.0;
        let mut chosen = None;
        for (icon, key, label, to) in ways {
            let is_pressed = has_focus && ui.input_mut(|it| it.consume_key(Modifiers::NONE, key));
            if ui.add_enabled(to.is_some(), IconButton::new(icon, label)).clicked() || is_pressed {
                chosen = to;
            }
        }
        chosen
    }
}
