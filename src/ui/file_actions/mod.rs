//! Adding, renaming and deleting files and modes: the dialogs, and the notice with its Undo.

mod deleted;
mod naming;

use egui::Ui;

pub use self::deleted::deleted_list;
use self::naming::{NameDialog, Subject};
use super::widgets::{self, Icon, Tone};
use crate::mode::{self, Deleted, EditError, FileKind};
use crate::tr;
use crate::workspace::Workspace;
use crate::workspace::path::file_name;

/// What the user has asked for. Files are named by their paths, and modes by their folders.
pub enum FileAction {
    /// With the kinds to choose from.
    AddFile(String, Vec<FileKind>),
    RenameFile(String),
    DeleteFile(String),
    RenameMode(String),
    DeleteMode(String),
    RestoreOriginal(String),
    ListDeleted(Vec<Deleted>),
    Restore(Deleted),
}

/// What a screen has to follow.
#[derive(Default)]
pub struct FileChange {
    /// The path of a file that has appeared.
    pub new: Option<String>,
    /// The path that it had before.
    pub old: Option<String>,
}

pub struct FileActions {
    workspace: Workspace,
    naming: Option<NameDialog>,
    deleted: Option<Vec<Deleted>>,
    notice: Option<Notice>,
    change: Option<FileChange>,
}

struct Notice {
    tone: Tone,
    text: String,
    undo: Option<Undo>,
}

enum Undo {
    Move { from: String, to: String },
    Retitle { mode: String, title: String },
    Restore(Deleted),
}

impl FileActions {
    pub fn new(workspace: &Workspace) -> Self {
        Self {
            workspace: workspace.clone(),
            naming: None,
            deleted: None,
            notice: None,
            change: None,
        }
    }

    /// Does it, or opens its dialog. An editor must have saved before.
    pub fn start(&mut self, action: FileAction) {
        let result = self.try_to_start(action);
        self.report(result);
    }

    /// Shows a notice that has nothing to undo.
    pub fn tell(&mut self, tone: Tone, text: String) {
        self.notice = Some(Notice { tone, text, undo: None });
    }

    pub fn has_notice(&self) -> bool {
        self.notice.is_some()
    }

    /// Draws the notice. If it gives `true`, save what is being edited and call [`undo`](Self::undo).
    pub fn notice_ui(&mut self, ui: &mut Ui) -> bool {
        let Some(Notice { tone, text, undo }) = &self.notice else { return false };
        let (undoes, dismisses) = widgets::banner_with(ui, *tone, text, |ui| {
            let undoes = undo.is_some() && ui.button(tr!("Undo this")).clicked();
            (undoes, widgets::icon_button(ui, Icon::Close, tr!("Dismiss")))
        });
        self.notice.take_if(|_| dismisses);
        undoes
    }

    pub fn undo(&mut self) {
        let Some(undo) = self.notice.take().and_then(|notice| notice.undo) else { return };
        let result = match undo {
            Undo::Move { from, to } => mode::move_file(&self.workspace, &from, &to)
                .map(|()| self.change = Some(FileChange { new: Some(to), old: Some(from) })),
            Undo::Retitle { mode, title } => mode::rename(&self.workspace, &mode, &title),
            Undo::Restore(deleted) => self.restore(&deleted),
        };
        self.report(result);
    }

    /// Draws the open dialog, and gives what has changed since the last call.
    pub fn dialogs(&mut self, context: &egui::Context) -> Option<FileChange> {
        if let Some(mut dialog) = self.naming.take() {
            let is_open = widgets::modal(context, &dialog.title(), |ui| {
                if dialog.ui(ui)
                    && dialog.name.accept(self.name(&dialog.subject, &dialog.name.text))
                {
                    ui.close();
                }
            });
            self.naming = is_open.then_some(dialog);
        }
        if let Some(all) = self.deleted.take() {
            let is_open = widgets::modal(context, &tr!("Deleted files"), |ui| {
                if let Some(action) = deleted_list(ui, &all) {
                    self.start(action);
                    ui.close();
                }
            });
            self.deleted = is_open.then_some(all);
        }
        self.change.take().inspect(|_| context.request_repaint())
    }

    fn try_to_start(&mut self, action: FileAction) -> Result<(), EditError> {
        let workspace = &self.workspace.clone();
        match action {
            FileAction::AddFile(mode, kinds) => {
                self.naming = Some(NameDialog::new_file(mode, kinds))
            }
            FileAction::RenameFile(path) => self.naming = Some(NameDialog::of_file(path)),
            FileAction::RenameMode(name) => {
                self.naming = Some(NameDialog::of_mode(mode::title(workspace, &name), name));
            }
            FileAction::DeleteFile(path) => {
                let deleted = mode::delete_file(workspace, &path)?;
                let file = file_name(&path);
                let text = match deleted.entry.paths.len() {
                    1 => tr!("{file} is deleted.", file),
                    _ => tr!("{file} is deleted, with its checks.", file),
                };
                self.done(text, Some(Undo::Restore(deleted)), FileChange::default());
            }
            FileAction::DeleteMode(name) => {
                let title = mode::title(workspace, &name);
                let undo = Undo::Restore(mode::delete(workspace, &name)?);
                let text = tr!(
                    "\"{title}\" is deleted, with its saved games. It is kept at the bottom of this screen.",
                    title
                );
                self.done(text, Some(undo), FileChange::default());
            }
            FileAction::RestoreOriginal(name) => {
                let Some(kept) = mode::restore(workspace, &name)? else { return Ok(()) };
                let text = tr!(
                    "The original is back. Your version is now a mode of its own on the home screen, in the folder modes/{kept}.",
                    kept
                );
                self.done(text, None, FileChange::default());
            }
            FileAction::ListDeleted(all) => self.deleted = Some(all),
            FileAction::Restore(deleted) => self.restore(&deleted)?,
        }
        Ok(())
    }

    fn name(&mut self, subject: &Subject, typed: &str) -> Result<(), EditError> {
        let workspace = &self.workspace.clone();
        let renamed = |old: &str, new: &str| tr!("\"{old}\" is now called \"{new}\".", old, new);
        match subject {
            Subject::NewFile { mode, kind, .. } => {
                let new = Some(mode::add_file(workspace, mode, *kind, typed)?);
                (self.notice, self.change) = (None, Some(FileChange { new, old: None }));
            }
            Subject::File(old) => {
                let new = mode::rename_file(workspace, old, typed)?;
                if new != *old {
                    let text = renamed(file_name(old), file_name(&new));
                    let undo = Undo::Move { from: new.clone(), to: old.clone() };
                    self.done(
                        text,
                        Some(undo),
                        FileChange { new: Some(new), old: Some(old.clone()) },
                    );
                }
            }
            Subject::Mode { name, title } => {
                let new = mode::free_title(workspace, Some(name), typed)?;
                if new != *title {
                    mode::rename(workspace, name, &new)?;
                    let undo = Undo::Retitle { mode: name.clone(), title: title.clone() };
                    self.done(renamed(title, &new), Some(undo), FileChange::default());
                }
            }
        }
        Ok(())
    }

    fn restore(&mut self, deleted: &Deleted) -> Result<(), EditError> {
        let name = deleted.mode.as_ref().map_or(file_name(deleted.path()), |(_, title)| title);
        let text = match deleted.restore(&self.workspace)? {
            false => tr!("\"{name}\" is back.", name),
            true => tr!(
                "\"{name}\" is back. What had taken its place is now among the deleted files.",
                name
            ),
        };
        self.done(text, None, FileChange { new: Some(deleted.path().to_owned()), old: None });
        Ok(())
    }

    fn done(&mut self, text: String, undo: Option<Undo>, change: FileChange) {
        (self.notice, self.change) = (Some(Notice { tone: Tone::Good, text, undo }), Some(change));
    }

    fn report(&mut self, result: Result<(), EditError>) {
        if let Err(error) = result {
            self.tell(Tone::Bad, error.to_string());
        }
    }
}
