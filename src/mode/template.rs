//! A new mode of one's own, made from the small game in `template/`.

use super::Manifest;
use super::folder::{free_name, path_of};
use crate::base::language;
use crate::game::Data;
use crate::workspace::{StorageError, Workspace};
use crate::{tr, tr_later};

const TEMPLATE: [(&str, &str); 2] = [
    (Manifest::FILE, include_str!("template/mode.json")),
    ("game.rhai", include_str!("template/game.rhai")),
];

/// A new mode is written in its author's language.
const TEMPLATE_TEXTS: [&str; 6] = [
    tr_later!("A game of your own."),
    tr_later!("A small game to make your own: spend your energy on cells that grow the most."),
    tr_later!("Click cells, then press Start. How many can you grow?"),
    tr_later!("Best"),
    tr_later!("Start"),
    tr_later!("Pause"),
];

/// Starts a new mode from the template, and gives its name.
pub fn create(workspace: &Workspace, title: &str) -> Result<String, StorageError> {
    let title = Some(title.trim())
        .filter(|title| !title.is_empty())
        .map_or_else(|| tr!("My game"), str::to_owned);
    let lower: String = title.to_lowercase().chars().take(40).collect();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = Some(words.join("-")).filter(|name| crate::workspace::is_valid_path(name));
    let name = free_name(workspace, name.as_deref().unwrap_or("my-game"));
    // The manifest comes last, because it is what makes the folder a mode.
    for (file, text) in TEMPLATE.into_iter().rev() {
        let text = TEMPLATE_TEXTS.into_iter().fold(text.to_owned(), with_translation);
        let text = text.replace("\"TITLE\"", &Data::from(title.as_str()).to_string());
        workspace.write(&path_of(&name, file), &text)?;
    }
    Ok(name)
}

/// Translates a text where a script or a manifest has it in quotes or as a comment.
fn with_translation(file: String, english: &str) -> String {
    let own = language::translate_own(english);
    file.replace(&format!("// {english}"), &format!("// {}", own.replace('\n', " ")))
        .replace(&Data::from(english).to_string(), &Data::from(own).to_string())
}
