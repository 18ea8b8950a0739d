//! A student's script, with the teacher's comments between its lines.

use egui::{Align2, FontId, Id, Role, Sense, Ui, WidgetInfo, vec2};
use similar::ChangeTag;

use super::comments::Shown;
use super::{Review, quoted_line};
use crate::classroom::feedback::Anchor;
use crate::tr;
use crate::ui::editor::{code_box, diff_line, file_name, is_near_change};
use crate::ui::theme::palette;
use crate::ui::widgets::{self, Icon, icons};
use crate::workspace::diff;

/// The comments on the lines of one script, each with its line in the text as it is now.
pub struct LineComments(Vec<(Shown, Option<usize>)>);

impl LineComments {
    pub fn has_any_on(&self, line: usize) -> bool {
        self.on(line).next().is_some()
    }

    fn on(&self, line: usize) -> impl Iterator<Item = &Shown> {
        self.0.iter().filter(move |(_, place)| *place == Some(line)).map(|(shown, _)| shown)
    }
}

impl Review<'_> {
    pub fn line_comments(&self, file: &str, text: &str) -> LineComments {
        let placed = |shown: Shown| {
            let line =
                shown.comment.line.as_ref().filter(|_| shown.comment.file == file)?.find(text);
            Some((shown, line))
        };
        LineComments(self.shown().into_iter().filter_map(placed).collect())
    }

    /// Those that stand under a line.
    pub fn below_line(&mut self, ui: &mut Ui, comments: &LineComments, line: usize) {
        comments.on(line).for_each(|shown| self.comment(ui, shown));
    }

    /// Those whose line is gone, or lies after the `last` that was shown.
    pub fn below_script(&mut self, ui: &mut Ui, comments: &LineComments, last: usize) {
        for (shown, place) in comments.0.iter().filter(|it| it.1.is_none_or(|line| line > last)) {
            ui.weak(match place {
                Some(_) => shown.comment.place(),
                None => tr!("On a line that is gone:"),
            });
            shown.comment.line.iter().for_each(|line| quoted_line(ui, line.code()));
            self.comment(ui, shown);
        }
    }

    /// Goes on with the line's draft if it has one, or drops that if it is still empty.
    pub fn comment_on_line(&mut self, ui: &Ui, file: &str, text: &str, line: usize) {
        match self.line_comments(file, text).on(line).find(|shown| shown.is_draft) {
            Some(Shown { id, comment, .. }) if comment.text.is_empty() => {
                self.write(ui, |writer| writer.set_draft(id, None));
            }
            Some(draft) => self.ask_for_focus(ui, &draft.id),
            None => self.begin_comment(ui, file, Some(Anchor::new(text, line))),
        }
    }

    /// Shows how a script differs from what it began as, or all of it if it does not. A click on a
    /// line's number begins a comment.
    pub fn script(&mut self, ui: &mut Ui, file: &str, original: &str, text: &str) {
        let comments = self.line_comments(file, text);
        let lines = diff(widgets::abridged(original), widgets::abridged(text));
        let unfolded = Id::unique(("unfolded", self.key, file));
        let shows_all = original == text || ui.data(|data| data.get_temp::<()>(unfolded)).is_some();
        let (mut number, mut is_folding) = (0, false);
        code_box(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, line) in lines.iter().enumerate() {
                let is_kept = line.tag() != ChangeTag::Delete;
                number += usize::from(is_kept);
                let own = is_kept.then_some(number);
                let is_shown = shows_all
                    || is_near_change(&lines, index)
                    || is_kept && comments.has_any_on(number);
                if is_shown {
                    if diff_line(ui, line, |ui| number_button(ui, file, own)) {
                        self.comment_on_line(ui, file, text, number);
                    }
                    own.into_iter().for_each(|line| self.below_line(ui, &comments, line));
                } else if !is_folding
                    && ui.link("…").accessible_name(tr!("Show all lines")).clicked()
                {
                    ui.data_mut(|data| data.insert_temp(unfolded, ()));
                }
                is_folding = !is_shown;
            }
        });
        self.below_script(ui, &comments, number);
    }
}

/// Gives whether it was clicked. A line that was deleted has no number.
fn number_button(ui: &mut Ui, file: &str, number: Option<usize>) -> bool {
    let sense = if number.is_some() { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(vec2(26.0, 18.0), sense);
    let (Some(line), colours) = (number, palette(ui)) else { return false };
    let label = tr!("Comment on line {line} of {file}", line, file = file_name(file));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4, colours.accent);
        let place = egui::Rect::from_center_size(rect.center(), vec2(12.0, 12.0));
        icons::paint(ui.painter(), place, Icon::Comment, colours.on_accent);
    } else {
        let place = rect.right_center() - vec2(3.0, 0.0);
        ui.painter().text(
            place,
            Align2::RIGHT_CENTER,
            line,
            FontId::monospace(11.0),
            colours.accent,
        );
    }
    widgets::focus_ring(ui.painter(), &response, 4, colours.text);
    response.on_hover_text(label).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
