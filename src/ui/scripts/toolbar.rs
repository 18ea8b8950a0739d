//! What can be done with a mode's files, and with the mode as a whole.

use egui::{Button, Ui};

use super::{OWN_BOTS, ScriptsPane};
use crate::mode::{self, Deleted, FileKind, Manifest};
use crate::tr;
use crate::ui::file_actions::{FileAction, FileChange};
use crate::ui::widgets::{Icon, Tone, framed_button, menu_item};
use crate::workspace::path::file_name;

impl ScriptsPane {
    pub(super) fn toolbar(&mut self, ui: &mut Ui) {
        if self.actions.notice_ui(ui) {
            self.editor.save();
            self.actions.undo();
        }
        ui.horizontal_wrapped(|ui| {
            if framed_button(ui, Icon::Plus, tr!("New file")) {
                self.start(self.new_file());
            }
            if self.bots_of_mode(&self.paths).next().is_some()
                && ui.button(tr!("New bot")).clicked()
            {
                self.add_bot();
            }
            let restore = Button::new(tr!("Restore the original"));
            if mode::is_shipped(&self.name) && ui.add_enabled(self.is_changed, restore).clicked() {
                self.restore();
            }
            ui.weak(tr!("Changes are saved and run at once."));
        });
        if let Some(change) = self.actions.dialogs(ui.ctx()) {
            self.follow(change);
        }
    }

    /// The editor, whose list of files starts with what can be done to them.
    pub(super) fn editor_ui(&mut self, ui: &mut Ui) {
        let (path, new_file) = (self.open_file().to_owned(), self.new_file());
        let can_change =
            !path.is_empty() && path != format!("modes/{}/{}", self.name, Manifest::FILE);
        let (mut new_file, mut action) = (Some(new_file), None);
        let mut items = |ui: &mut Ui| {
            if menu_item(ui, tr!("New file")) {
                action = new_file.take();
            }
            ui.add_enabled_ui(can_change, |ui| {
                if menu_item(ui, tr!("Rename {name}", name = file_name(&path))) {
                    action = Some(FileAction::RenameFile(path.clone()));
                }
                if menu_item(ui, tr!("Delete {name}", name = file_name(&path))) {
                    action = Some(FileAction::DeleteFile(path.clone()));
                }
            });
            if !self.deleted.is_empty() && menu_item(ui, tr!("Deleted files")) {
                action = Some(FileAction::ListDeleted(self.deleted.clone()));
            }
        };
        self.editor.ui_with_file_items(ui, Some(&mut items));
        if let Some(action) = action {
            self.start(action);
        }
    }

    /// Those that would be listed beside these paths.
    pub(super) fn deleted_files(&self, paths: &[String]) -> Vec<Deleted> {
        let has_bots = self.bots_of_mode(paths).next().is_some();
        let is_here = |path: &str| {
            Self::concerns(&self.name, path) && (has_bots || !path.starts_with(OWN_BOTS))
        };
        let mut all = Deleted::all(&self.workspace);
        all.retain(|deleted| deleted.mode.is_none() && is_here(deleted.path()));
        all
    }

    fn new_file(&self) -> FileAction {
        use FileKind::{Bot, Checks, Level, Rule, Script};
        let kinds = match (self.manifest.sandbox, mode::is_shipped(&self.name)) {
            (true, _) => vec![Rule, Checks],
            // Bots for a shipped mode are the student's own, and need no copy of it.
            (false, true) => vec![Script, Checks, Level],
            (false, false) => vec![Script, Checks, Level, Bot],
        };
        FileAction::AddFile(self.name.clone(), kinds)
    }

    fn start(&mut self, action: FileAction) {
        self.editor.save();
        self.actions.start(action);
    }

    fn follow(&mut self, FileChange { new, old }: FileChange) {
        // The editor may still hold another text from when this path last had a file.
        self.editor.files_changed(new.as_slice());
        self.list_files();
        if let Some(new) = &new {
            self.editor.select(new);
        }
        self.renamed = old.zip(new);
    }

    fn restore(&mut self) {
        self.start(FileAction::RestoreOriginal(self.name.clone()));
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
        match self.workspace.write(&path, simplest) {
            Ok(()) => self.actions.tell(Tone::Good, text),
            Err(error) => self.actions.tell(Tone::Bad, error.to_string()),
        }
        self.follow(FileChange { new: Some(path), old: None });
    }
}
