//! Why a page cannot open, and the page that says so in its place.

use egui::Ui;

use crate::base::Diagnostic;
use crate::lesson::LessonError;
use crate::tr;
use crate::ui::widgets::{self, Tone};
use crate::ui::{Page, Route, Shell, top_bar};

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Lesson(#[from] LessonError),
    #[error("{0}")]
    Mode(Box<Diagnostic>),
    #[error("{}", tr!("Your teacher has put the games away for now."))]
    HiddenMode,
    #[error("{}", tr!("This code is for the mode \"{name}\", which you do not have.", name = _0))]
    MissingMode(String),
    /// A code or a save cannot be read, in the words of its reader.
    #[error("{0}")]
    Unreadable(String),
    #[error("{}", tr!("{file} cannot be opened as a saved game. {reason}", file, reason))]
    NotAGame { file: String, reason: String },
}

impl Page for OpenError {
    fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        top_bar(ui, shell, &tr!("This cannot be opened"), |_, _| {});
        egui::Frame::new().inner_margin(16).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(720.0));
            widgets::banner(ui, Tone::Bad, self.to_string());
            if widgets::primary(ui, tr!("Back to the home screen")) {
                shell.go(Route::Home);
            }
        });
    }
}
