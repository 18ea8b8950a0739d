//! Takes in the files that are picked or dropped, and finds the page for each.

use egui::{Align2, Context, Id, LayerId, Order, Ui};

use super::App;
use crate::tr;
use crate::ui::files::Answer;
use crate::ui::teacher::{adopt_class_file, is_class_file};
use crate::ui::theme::{self, palette};
use crate::ui::widgets::Tone;
use crate::ui::{PickedFile, Shell, pages};

impl App {
    pub(super) fn take_files(&mut self, context: &Context) {
        for file in context.input_mut(|input| std::mem::take(&mut input.raw.dropped_files)) {
            self.shell.picker.dropped(file, self.shell.reply.clone());
        }
        while let Ok(answer) = self.answers.try_recv() {
            let shell = &mut self.shell;
            match answer {
                Answer::File(file) => self.open_file(file),
                Answer::Folder(folder) => {
                    self.page.iter_mut().for_each(|page| page.open_folder(folder.clone(), shell))
                }
                Answer::Saved(name) => {
                    shell.toast(Tone::Good, tr!("Saved as {file}.", file = name))
                }
                Answer::NoDialog(file) => save_in_workspace(&file, shell),
                Answer::Failed(reason) => shell.toast(Tone::Bad, reason),
            }
        }
    }

    fn open_file(&mut self, file: PickedFile) {
        if self.leave_with(&file) {
            return;
        }
        let shell = &mut self.shell;
        if is_class_file(&file) {
            match self.greeting {
                Some(_) => (shell.start.class_file, self.given_class) = (Some(file), None),
                None => adopt_class_file(&file, shell),
            }
            return;
        }
        let page =
            self.page.as_mut().filter(|page| page.takes_hand_ins() || !pages::is_hand_in(&file));
        if !page.is_some_and(|page| page.open_file(&file, shell)) {
            pages::open_file(file, shell);
        }
    }
}

/// Keeps a file under a name that is still free.
fn save_in_workspace(file: &PickedFile, shell: &mut Shell) {
    let path = shell.workspace.free_path(&format!("exports/{}", file.name));
    let answer = match shell.workspace.write_bytes(&path, &file.bytes) {
        Ok(()) => match shell.workspace.why_unsaved(&path) {
            None => Answer::Saved(shell.workspace.shown(&path)),
            Some(error) => Answer::Failed(error.to_string()),
        },
        Err(error) => Answer::Failed(error.to_string()),
    };
    shell.reply.send(answer);
}

pub(super) fn invite_drop(ui: &Ui) {
    if ui.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let (palette, window) = (palette(ui), ui.ctx().content_rect());
    let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop")));
    let (fill, border) = (palette.background.gamma_multiply(0.88), (2.0, palette.accent));
    painter.rect(window.shrink(8.0), 16, fill, border, egui::StrokeKind::Inside);
    let text = tr!("Drop it to open it");
    painter.text(window.center(), Align2::CENTER_CENTER, text, theme::bold(24.0), palette.text);
}
