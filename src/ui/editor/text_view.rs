//! The text in front, with everything that is drawn on it.

use egui::{Context, ScrollArea, Shape, Ui};

use super::input::DrawnText;
use super::text::{line_number, line_numbered, span};
use super::{Editor, LastKey, decorations};
use crate::base::Diagnostic;
use crate::tr;
use crate::ui::theme::palette;

impl Editor {
    pub(super) fn sheet(&mut self, ui: &mut Ui) {
        self.go_to_destination(ui.ctx());
        let height = ui.available_height();
        ScrollArea::vertical().id_salt(self.current()).auto_shrink(false).show(ui, |ui| {
            let behind = ui.painter().add(Shape::Noop);
            let Some((drawn, typed)) = self.text_area(ui, height) else { return };
            ui.painter().set(behind, self.backdrop(ui, &drawn));
            self.decorate(ui, &drawn);
            self.complete(ui, &drawn, typed);
        });
    }

    fn go_to_destination(&mut self, ctx: &Context) {
        let Some(((line, column), file)) = self.destination.take().zip(self.file_mut()) else {
            return;
        };
        let text = file.text().to_owned();
        let at = span(&text, line, column, 1).start;
        file.area.select(ctx, &text, at..at);
        file.area.focus();
    }

    /// Also gives whether the text has changed.
    fn text_area(&mut self, ui: &mut Ui, height: f32) -> Option<(DrawnText, bool)> {
        let ctx = ui.ctx().clone();
        let file = self.file_mut()?;
        let editable = file.document().is_some();
        let name = tr!("Code of {file}", file = super::file_name(&file.path));
        let mut drawn = None;
        let typed = file.edit(&ctx, |area, text| {
            drawn = Some(area.show(ui, text, editable, height, &name));
        });
        if typed {
            self.note_typing(&ctx);
        }
        Some((drawn?, typed))
    }

    pub(super) fn note_typing(&mut self, ctx: &Context) {
        let Some(file) = self.file() else { return };
        let line = line_number(file.text(), file.area.selection(ctx, file.text()).end);
        self.last_key = Some(LastKey { time: ctx.input(|input| input.time), line });
        self.replaced = None;
        self.revision += 1;
    }

    /// The cursor's line, the line that is stepped through, and what the search has found.
    fn backdrop(&self, ui: &Ui, drawn: &DrawnText) -> Shape {
        let colours = palette(ui);
        let mut shapes = Vec::new();
        if let Some(cursor) = self.cursor(ui, drawn) {
            shapes.push(decorations::band(drawn, cursor, colours.text.gamma_multiply(0.05)));
        }
        for (line, _) in self.commented_lines() {
            let start = line_numbered(drawn.galley.text(), line).start;
            shapes.push(decorations::band(drawn, start, colours.info.gamma_multiply(0.16)));
        }
        if let Some((_, line)) = self.pointed.filter(|(file, _)| *file == self.current) {
            let start = line_numbered(drawn.galley.text(), line).start;
            shapes.push(decorations::band(drawn, start, colours.warning.gamma_multiply(0.25)));
        }
        for (range, is_chosen) in self.find.iter().flat_map(|find| find.hits(drawn.galley.text())) {
            let colour = colours.warning.gamma_multiply(if is_chosen { 0.55 } else { 0.2 });
            shapes.push(decorations::highlight(drawn, range, colour));
        }
        Shape::Vec(shapes)
    }

    fn decorate(&self, ui: &Ui, drawn: &DrawnText) {
        let text = drawn.galley.text();
        let place = |problem: &Diagnostic| span(text, problem.line, problem.column, problem.length);
        let here: Vec<_> = (self.open_problems().into_iter())
            .filter(|problem| problem.line > 0 && Some(problem.file.as_str()) == self.current())
            .collect();
        let mut flagged = Vec::new();
        for problem in &here {
            let colour = super::diagnostics::colour_of(ui, problem);
            decorations::underline(ui, drawn, place(problem), colour);
            flagged.push((problem.line, colour));
        }
        flagged.extend(self.commented_lines().map(|(line, _)| (line, palette(ui).info)));
        self.preview_comments(ui, drawn);
        decorations::line_numbers(ui, drawn, &flagged);
        if let Some(cursor) = self.cursor(ui, drawn) {
            decorations::brackets(ui, drawn, cursor);
        }
        if let Some(byte) = drawn.hovered_byte() {
            let problem = here.into_iter().find(|problem| place(problem).contains(&byte));
            self.tooltip(drawn, byte, problem);
        }
    }

    /// Where the cursor is, while the text has the focus.
    pub(super) fn cursor(&self, ui: &Ui, drawn: &DrawnText) -> Option<usize> {
        let file = self.file().filter(|file| file.area.has_focus(ui.ctx()))?;
        Some(file.area.selection(ui.ctx(), drawn.galley.text()).end)
    }
}
