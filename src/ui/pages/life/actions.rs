//! Everything that a button or a key can do, in one place so that both do the same.

use egui::{Context, Vec2};

use super::LifePage;
use super::dialogs::FileDialog;
use crate::sandbox::{Command, File, Purpose, Request, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Board(Command),
    Fill,
    Paste,
    ZoomIn,
    ZoomOut,
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Board(command)
    }
}

impl LifePage {
    pub(super) fn command(&mut self, command: Command) {
        self.sandbox.send(Request::Command(command));
    }

    pub(super) fn act(&mut self, action: Action, context: &Context) {
        match action {
            Action::Board(command) => self.command(command),
            Action::Fill => {
                let seed = self.rng.bits();
                self.command(Command::Fill { percent: self.fill_percent, seed });
            }
            Action::Paste => self.ask_for_paste(context),
            Action::ZoomIn => self.camera.zoom_by(2.0, Vec2::ZERO),
            Action::ZoomOut => self.camera.zoom_by(0.5, Vec2::ZERO),
        }
    }

    /// A text from elsewhere opens as a file does. What was copied here, and anything while
    /// selecting, is added to the board.
    pub(super) fn paste(&mut self, text: &str) {
        let is_added = self.status().tool == Tool::Select || text.lines().eq(self.copied.lines());
        self.open(File::new("", text), if is_added { Purpose::Hold } else { Purpose::Import });
    }

    /// A browser hands over its clipboard only for the keys, so there the button pastes what was
    /// last copied here.
    fn ask_for_paste(&mut self, context: &Context) {
        if !cfg!(target_arch = "wasm32") {
            context.send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        } else if self.copied.is_empty() {
            self.dialog = Some(FileDialog::Paste(String::new()));
        } else {
            self.paste(&self.copied.clone());
        }
    }
}
