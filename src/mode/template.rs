//! New modes and new files, made from those in `template/`.

use super::Manifest;
use super::folder::{files, free_name, path_of, read};
use crate::base::language;
use crate::game::Data;
use crate::workspace::path::is_special_on_windows;
use crate::workspace::{StorageError, Workspace, is_valid_path};
use crate::{tr, tr_later};

const TEMPLATE: [(&str, &str); 2] = [
    (Manifest::FILE, include_str!("template/mode.json")),
    ("game.rhai", include_str!("template/game.rhai")),
];

/// New files are written in their author's language.
const TEMPLATE_TEXTS: [&str; 12] = [
    tr_later!("A game of your own."),
    tr_later!("A small game to make your own: spend your energy on cells that grow the most."),
    tr_later!("Click cells, then press Start. How many can you grow?"),
    tr_later!("Best"),
    tr_later!("Start"),
    tr_later!("Pause"),
    tr_later!("The mode's other scripts can call the functions that you write here."),
    tr_later!("A rule says what a cell becomes in the next generation."),
    tr_later!("Checks run after each change. This one is an example."),
    tr_later!("A new board is empty"),
    tr_later!("the number of cells"),
    tr_later!("The result is the bot's move."),
];

/// What a new file of a mode is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Script,
    Rule,
    Checks,
    Level,
    Bot,
    Translations,
}

impl FileKind {
    /// The kind whose folder a path starts with, and the rest of the path.
    pub(super) fn named_in(path: &str) -> Option<(Self, &str)> {
        let kinds = [Self::Rule, Self::Checks, Self::Level, Self::Bot];
        kinds.into_iter().find_map(|kind| Some((kind, path.strip_prefix(kind.folder())?)))
    }

    /// Below the mode's own, with its last slash.
    pub(super) fn folder(self) -> &'static str {
        match self {
            Self::Script | Self::Translations => "",
            Self::Rule => "rules/",
            Self::Checks => "checks/",
            Self::Level => "levels/",
            Self::Bot => "bots/",
        }
    }

    pub(super) fn ending(self) -> &'static str {
        if matches!(self, Self::Level | Self::Translations) { ".json" } else { ".rhai" }
    }

    /// Only the mode knows what its levels and bots must hold, so those start as its shortest.
    pub(super) fn first_text(self, workspace: &Workspace, mode: &str) -> String {
        let template = match self {
            Self::Script => include_str!("template/script.rhai"),
            Self::Rule => include_str!("template/rule.rhai"),
            Self::Checks => include_str!("template/checks.rhai"),
            Self::Bot => include_str!("template/bot.rhai"),
            Self::Level => "{\n  \"version\": 1\n}\n",
            Self::Translations => "{\n}\n",
        };
        let mut models = files(workspace, mode);
        let folder = path_of(mode, self.folder());
        models.retain(|path| matches!(self, Self::Level | Self::Bot) && path.starts_with(&folder));
        let texts = models.iter().filter_map(|path| read(workspace, path));
        texts.min_by_key(String::len).unwrap_or_else(|| translated(template))
    }
}

/// Starts a new mode from the template, and gives its name.
pub fn create(workspace: &Workspace, title: &str) -> Result<String, StorageError> {
    let title = Some(title.trim())
        .filter(|title| !title.is_empty())
        .map_or_else(|| tr!("My game"), str::to_owned);
    let lower: String = title.to_lowercase().chars().take(40).collect();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = Some(words.join("-")).filter(|it| is_valid_path(it) && !is_special_on_windows(it));
    let name = free_name(workspace, name.as_deref().unwrap_or("my-game"));
    // The manifest comes last, because it is what makes the folder a mode.
    for (file, text) in TEMPLATE.into_iter().rev() {
        let text = translated(text).replace("\"TITLE\"", &Data::from(title.as_str()).to_string());
        workspace.write(&path_of(&name, file), &text)?;
    }
    Ok(name)
}

fn translated(template: &str) -> String {
    TEMPLATE_TEXTS.into_iter().fold(template.to_owned(), with_translation)
}

/// Translates a text where a script or a manifest has it in quotes or as a comment.
fn with_translation(file: String, english: &str) -> String {
    let own = language::translate_own(english);
    file.replace(&format!("// {english}"), &format!("// {}", own.replace('\n', " ")))
        .replace(&Data::from(english).to_string(), &Data::from(own).to_string())
}
