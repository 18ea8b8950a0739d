//! What can be done with a mode as a whole: restore it, or give it a new bot.

use egui::{Button, Ui};

use super::{OWN_BOTS, ScriptsPane};
use crate::mode;
use crate::tr;
use crate::ui::widgets::{Icon, Tone, banner_with, icon_button};

impl ScriptsPane {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        self.notice.take_if(|(tone, text)| {
            banner_with(ui, *tone, &*text, |ui| icon_button(ui, Icon::Close, tr!("Dismiss")))
        });
        ui.horizontal_wrapped(|ui| {
            let restore = Button::new(tr!("Restore the original"));
            if mode::is_shipped(&self.name) && ui.add_enabled(self.is_changed, restore).clicked() {
                self.restore();
            }
            if self.bots_of_mode(&self.paths).next().is_some()
                && ui.button(tr!("New bot")).clicked()
            {
                self.add_bot();
            }
            ui.weak(tr!("Changes are saved and run at once."));
        });
    }

    fn restore(&mut self) {
        self.editor.save();
        self.notice = match mode::restore(&self.workspace, &self.name) {
            Ok(kept) => kept.map(|kept| {
                let text = tr!(
                    "The original is back. Your version is now a mode of its own on the home screen, in the folder modes/{kept}.",
                    kept
                );
                (Tone::Good, text)
            }),
            Err(error) => Some((Tone::Bad, error.to_string())),
        };
        // The copy's files are gone, and an editor keeps the text of a file that is gone.
        self.editor = Default::default();
        self.paths.clear();
        self.list_files();
        self.open_first_tabs();
    }

    /// Copies the mode's shortest bot, as the easiest to read.
    fn add_bot(&mut self) {
        let texts = self.bots_of_mode(&self.paths).filter_map(|path| self.editor.text_of(path));
        let Some(simplest) = texts.min_by_key(|text| text.len()) else { return };
        let mut paths = (1..).map(|number| format!("{OWN_BOTS}/my_bot_{number}.rhai"));
        let Some(path) = paths.find(|path| !self.workspace.exists(path)) else { return };
        let name = mode::stem(&path);
        let text = tr!("Your bot is called {name}. You can pick it in the game.", name);
        self.notice = Some(match self.workspace.write(&path, simplest) {
            Ok(()) => (Tone::Good, text),
            Err(error) => (Tone::Bad, error.to_string()),
        });
        self.list_files();
    }
}
