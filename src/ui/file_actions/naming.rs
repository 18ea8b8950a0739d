//! The dialog that asks for the name of a file or a mode.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, TextEdit, Ui, vec2};

use crate::mode::{self, FileKind};
use crate::tr;
use crate::ui::widgets::{self, Prompt};
use crate::workspace::path::split;

pub struct NameDialog {
    pub subject: Subject,
    pub name: Prompt,
    /// Whether the old name has been selected, so that typing replaces it.
    is_selected: bool,
}

pub enum Subject {
    NewFile { mode: String, kind: FileKind, kinds: Vec<FileKind> },
    File(String),
    Mode { name: String, title: String },
}

impl NameDialog {
    pub fn new_file(mode: String, kinds: Vec<FileKind>) -> Self {
        let kind = kinds.first().copied().unwrap_or(FileKind::Script);
        Self::new(String::new(), Subject::NewFile { mode, kind, kinds })
    }

    pub fn of_file(path: String) -> Self {
        let (_, file) = split(&path);
        Self::new(file[..file.len() - mode::ending_of(file).len()].to_owned(), Subject::File(path))
    }

    pub fn of_mode(title: String, name: String) -> Self {
        Self::new(title.clone(), Subject::Mode { name, title })
    }

    fn new(name: String, subject: Subject) -> Self {
        Self { subject, name: Prompt::new(name), is_selected: false }
    }

    pub fn title(&self) -> String {
        match &self.subject {
            Subject::NewFile { .. } => tr!("New file"),
            Subject::File(path) => tr!("Rename {name}", name = split(path).1),
            Subject::Mode { title, .. } => tr!("Rename {name}", name = title),
        }
    }

    /// Gives whether the name is to be used.
    pub fn ui(&mut self, ui: &mut Ui) -> bool {
        if let Subject::NewFile { kind, kinds, .. } = &mut self.subject {
            let choices: Vec<_> = kinds.iter().map(|kind| (*kind, label_of(*kind))).collect();
            if widgets::tabs(ui, kind, &choices) {
                // A fresh prompt takes the keyboard back.
                self.name = Prompt::new(std::mem::take(&mut self.name.text));
            }
        }
        let (label, id) = (ui.label(tr!("Its name")), Id::unique("new name"));
        if ui.memory(|it| it.has_focus(id)) && !std::mem::replace(&mut self.is_selected, true) {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let end = CCursor::new(self.name.text.chars().count());
            state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), end)));
            state.store(ui.ctx(), id);
        }
        let entered = self.name.ui(ui, |ui, field| {
            ui.add(field.id(id).char_limit(200).margin(vec2(8.0, 6.0))).labelled_by(label.id)
        });
        if let Some(note) = self.note() {
            ui.weak(note);
        }
        let is_new = matches!(self.subject, Subject::NewFile { .. });
        widgets::primary(ui, if is_new { tr!("Make it") } else { tr!("Rename it") }) || entered
    }

    /// What the file is for, or what else a new name affects.
    fn note(&self) -> Option<String> {
        Some(match &self.subject {
            Subject::NewFile { kind, .. } => match kind {
                FileKind::Script => {
                    tr!("The mode's other scripts can call the functions that you write here.")
                }
                FileKind::Rule => tr!("A rule says what a cell becomes in the next generation."),
                FileKind::Checks => tr!("Checks test your scripts after each change."),
                FileKind::Level => tr!("A level is data, which scripts find in game.levels."),
                FileKind::Bot => tr!("A bot chooses the moves of one side."),
                FileKind::Translations => return None,
            },
            Subject::File(path) => match split(split(path).0).1 {
                "patterns" => return None,
                "bots" => tr!(
                    "A script that names this bot needs the new name. Saved games stay as they are."
                ),
                "levels" => tr!("Levels are in the order of their names, so this one may move."),
                "rules" => tr!(
                    "Its checks get the new name too. A pattern file that names this rule still asks for the old name."
                ),
                _ if split(path).1.starts_with("texts.") => {
                    tr!("Translations count only under a name such as texts.de.json.")
                }
                _ => tr!("Its history goes with it. Scripts and saved games need no change."),
            },
            Subject::Mode { name, .. } => tr!(
                "Its folder stays modes/{name}, so saved games, links and codes keep working.",
                name
            ),
        })
    }
}

fn label_of(kind: FileKind) -> String {
    match kind {
        FileKind::Script | FileKind::Translations => tr!("Script"),
        FileKind::Rule => tr!("Rule"),
        FileKind::Checks => tr!("Checks"),
        FileKind::Level => tr!("Level"),
        FileKind::Bot => tr!("Bot"),
    }
}
