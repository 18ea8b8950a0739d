//! The teacher writes, changes and deletes comments.

use std::collections::BTreeMap;

use egui::{Id, Key, Modifiers, Popup, Sides, TextEdit, Ui};

use super::{Review, comment_card, quoted_line, typed_text};
use crate::classroom::feedback::{Anchor, Comment, Feedback};
use crate::tr;
use crate::ui::widgets::{self, Icon, IconButton, section};

/// A comment as the teacher sees it.
pub(super) struct Shown {
    pub id: String,
    pub comment: Comment,
    pub is_draft: bool,
}

impl Review<'_> {
    /// The comments on a step or a whole script, and a button with this label that begins one.
    pub fn file_comments(&mut self, ui: &mut Ui, file: &str, label: String) {
        for shown in
            self.shown().iter().filter(|it| it.comment.file == file && it.comment.line.is_none())
        {
            self.comment(ui, shown);
        }
        if IconButton::new(Icon::Comment, label).with_text().clicked(ui) {
            self.begin_comment(ui, file, None);
        }
    }

    /// All comments, also those on scripts that the student no longer has.
    pub fn all_comments(&mut self, ui: &mut Ui) {
        let all = self.shown();
        if all.is_empty() {
            ui.weak(tr!("There are no comments yet. To write one, click the number of a line."));
        }
        for shown in &all {
            section(ui, shown.comment.place());
            shown.comment.line.iter().for_each(|line| quoted_line(ui, line.code()));
            self.comment(ui, shown);
        }
    }

    pub fn has_comments_on(&self, file: &str) -> bool {
        self.shown().iter().any(|it| it.comment.file == file)
    }

    /// The oldest first. A draft stands in the place of the comment that it changes.
    pub(super) fn shown(&self) -> Vec<Shown> {
        let (sent, drafts) = (self.feedback().comments(), self.feedback().drafts());
        let sent = sent.into_iter().map(|(id, comment)| (id, (comment, false)));
        let drafts = drafts.into_iter().map(|(id, comment)| (id, (comment, true)));
        let mut all: BTreeMap<_, _> = sent.collect();
        all.extend(drafts);
        all.into_iter().map(|(id, (comment, is_draft))| Shown { id, comment, is_draft }).collect()
    }

    pub(super) fn begin_comment(&mut self, ui: &Ui, file: &str, line: Option<Anchor>) {
        let id = self.write(ui, |writer| writer.begin_comment(file, line));
        self.ask_for_focus(ui, &id);
    }

    pub(super) fn comment(&mut self, ui: &mut Ui, Shown { id, comment, is_draft }: &Shown) {
        comment_card(ui, |ui| {
            if *is_draft {
                return self.draft(ui, id, comment);
            }
            let buttons = |ui: &mut Ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let bin = ui.add(IconButton::new(Icon::Bin, tr!("Delete the comment")));
                let asked = Popup::menu(&bin).show(|ui| widgets::menu_item(ui, tr!("Delete it")));
                let deletes = asked.is_some_and(|menu| menu.inner);
                (deletes, widgets::icon_button(ui, Icon::Pen, tr!("Change the comment")))
            };
            let text = |ui: &mut Ui| typed_text(ui, &comment.text);
            let (deletes, changes) = Sides::new().shrink_left().wrap().show(ui, text, buttons).1;
            if deletes {
                self.write(ui, |writer| writer.delete_comment(id));
            } else if changes {
                self.write(ui, |writer| writer.set_draft(id, Some(comment.clone())));
                self.ask_for_focus(ui, id);
            }
        });
    }

    fn draft(&mut self, ui: &mut Ui, id: &str, draft: &Comment) {
        let (mut text, name, field_id) =
            (draft.text.clone(), tr!("Your comment"), self.field_of(id));
        let has_focus = ui.memory(|memory| memory.has_focus(field_id));
        let is_entered =
            has_focus && ui.input_mut(|it| it.consume_key(Modifiers::COMMAND, Key::Enter));
        let field = TextEdit::multiline(&mut text).id(field_id).hint_text(&name).desired_rows(2);
        let field =
            field.desired_width(f32::INFINITY).margin(6).char_limit(Feedback::MAX_TEXT_LENGTH);
        let field = ui.add(field).accessible_name(name);
        if ui.data_mut(|data| data.remove_temp::<bool>(field_id.with("focus"))).is_some() {
            field.request_focus();
            field.scroll_to_me(None);
        }
        let has_text = !text.trim().is_empty();
        if text != draft.text {
            self.write(ui, |writer| writer.set_draft(id, Some(Comment { text, ..draft.clone() })));
        }
        ui.horizontal_wrapped(|ui| {
            let label = match self.gradebook.has_server() {
                true => tr!("Send the comment"),
                false => tr!("Keep the comment"),
            };
            if widgets::primary_if(ui, has_text, label) || has_text && is_entered {
                self.write(ui, |writer| writer.send_draft(id));
            } else if widgets::quiet(ui, tr!("Discard the draft")) {
                self.write(ui, |writer| writer.set_draft(id, None));
            }
        });
    }

    fn field_of(&self, draft: &str) -> Id {
        Id::unique(("draft", draft, self.is_beside))
    }

    /// The field may not be there before the next frame.
    pub(super) fn ask_for_focus(&self, ui: &Ui, draft: &str) {
        ui.data_mut(|data| data.insert_temp(self.field_of(draft).with("focus"), true));
    }
}
