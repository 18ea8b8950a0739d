//! Writing and reading feedback. The teacher's widgets serve hand-in files and a live class alike.

mod comments;
mod notice;
mod rubric;
mod script;

use egui::{CollapsingHeader, Label, Margin, Ui};

pub use notice::{import_return_file, unread_notice};
pub use rubric::assessment;

use super::theme::palette;
use super::widgets::{self, Icon, Tone, strong};
use crate::classroom::Creation;
use crate::classroom::feedback::{Feedback, Writer};
use crate::live::LiveGradebook;
use crate::tr;

/// The teacher's feedback for one student.
pub struct Review<'a> {
    pub gradebook: &'a mut LiveGradebook,
    /// The student's key in the gradebook, and their name.
    key: &'a str,
    name: &'a str,
    is_beside: bool,
}

impl<'a> Review<'a> {
    pub fn new(gradebook: &'a mut LiveGradebook, key: &'a str, name: &'a str) -> Self {
        Self { gradebook, key, name, is_beside: false }
    }

    /// For a second pane, which may show the same drafts as the first.
    pub fn beside(self) -> Self {
        Self { is_beside: true, ..self }
    }

    pub fn feedback(&self) -> &Feedback {
        self.gradebook.book().of(self.key)
    }

    fn write<T>(&mut self, ui: &Ui, change: impl FnOnce(&mut Writer) -> T) -> T {
        ui.ctx().request_repaint();
        self.gradebook.write(self.key, self.name, change)
    }

    /// The student's own modes and bots, to read, comment on and give points. Gives the one that
    /// is to be played.
    pub fn creations<'c>(
        &mut self,
        ui: &mut Ui,
        creations: &'c [Creation],
    ) -> Option<&'c Creation> {
        if creations.is_empty() {
            ui.weak(tr!("This student has made no mode and no bot."));
        }
        let mut played = None;
        for creation in creations {
            let header = CollapsingHeader::new(strong(creation.heading()))
                .id_salt((self.key, &creation.path));
            header.default_open(creations.len() == 1).show_unindented(ui, |ui| {
                if widgets::framed_button(
                    ui,
                    Icon::Play,
                    tr!("Play {title}", title = creation.title),
                ) {
                    played = Some(creation);
                }
                for (path, original, text) in creation.own_files() {
                    let file = path.strip_prefix(&format!("{}/", creation.path)).unwrap_or(path);
                    CollapsingHeader::new(file).id_salt(path).show_unindented(ui, |ui| {
                        // A file that is all their own has nothing to stand out from.
                        self.script(
                            ui,
                            path,
                            if original.is_empty() { text } else { &original },
                            text,
                        );
                        self.file_comments(ui, path, tr!("Comment on {file}", file));
                    });
                }
                self.rubric(ui, &creation.path, &creation.title, None);
            });
        }
        played
    }
}

/// The ground of a comment, on both sides.
pub fn comment_card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Tone::Info.frame(ui).corner_radius(6).outer_margin(Margin::symmetric(0, 3));
    widgets::wide_frame(ui, frame, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.vertical(content).inner
    })
}

/// What a teacher has typed, as it was typed.
pub fn typed_text(ui: &mut Ui, text: &str) {
    ui.add(Label::new(widgets::abridged(text)).wrap());
}

/// The line that a comment was written on.
pub fn quoted_line(ui: &mut Ui, code: &str) {
    let code = egui::RichText::new(widgets::abridged(code)).monospace().color(palette(ui).weak);
    ui.add(Label::new(code).truncate());
}
