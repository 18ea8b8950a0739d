//! A mode's `mode.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::Diagnostic;
use crate::game::{BoardSize, Colour, Data, Look, MAX_CELLS};
use crate::script::Stage;
use crate::tr;
use crate::workspace::stored;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    pub title: String,
    pub description: String,
    /// Its place on the home screen, lowest first.
    pub order: i64,
    /// Opens the pattern sandbox with the mode's `rules/`, in place of a scripted game.
    pub sandbox: bool,
    /// Its scripts are a lesson's answers.
    pub solutions: bool,
    pub board: BoardSize,
    /// The script to show first to someone who asks for the rule.
    pub rule: Option<String>,
    pub background: Option<Colour>,
    pub grid_lines: bool,
    pub states: BTreeMap<String, Look>,
    pub marks: BTreeMap<String, Look>,
    /// The picture on its card, as rows of state letters.
    pub cover: Vec<String>,
}

impl stored::Format for Manifest {}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            title: String::new(),
            description: String::new(),
            order: 100,
            sandbox: false,
            solutions: false,
            board: Stage::default().size,
            rule: None,
            background: None,
            grid_lines: true,
            states: BTreeMap::new(),
            marks: BTreeMap::new(),
            cover: Vec::new(),
        }
    }
}

impl Manifest {
    pub const FILE: &str = "mode.json";

    pub(super) fn parse(file: &str, text: &str) -> Result<Self, Diagnostic> {
        let manifest: Self = stored::from_json(text)
            .map_err(|error| Diagnostic::in_file(file, error.to_string()))?;
        manifest.check().map_err(|message| Diagnostic::in_file(file, message))?;
        Ok(manifest)
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if !self.board.is_allowed() {
            return Err(tr!("A game's board must have from 1 to {most} cells.", most = MAX_CELLS));
        }
        let mut letters: Vec<char> = self.letters().into_values().collect();
        letters.sort_unstable();
        match letters.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(tr!("Two states have the letter {letter}.", letter = pair[0])),
            None => Ok(()),
        }
    }

    /// `json`, which this was read from, with another text for a key. Its layout stays if it can.
    pub(super) fn with_text(&self, json: &str, key: &str, text: &str) -> String {
        let mut fields = serde_json::to_value(self).unwrap_or_default();
        let old = std::mem::replace(&mut fields[key], text.into());
        let wanted = serde_json::from_value(fields).unwrap_or_else(|_| self.clone());
        let (before, rest) =
            json.split_at(json.find(&format!("\"{key}\"")).map_or(0, |at| at + key.len() + 2));
        let edited =
            [before, &rest.replacen(&old.to_string(), &Data::from(text).to_string(), 1)].concat();
        match Self::parse(Self::FILE, &edited) {
            Ok(manifest) if manifest == wanted => edited,
            _ => stored::to_json(&wanted),
        }
    }

    /// The letters that the mode has chosen, by state name.
    pub fn letters(&self) -> BTreeMap<String, char> {
        self.states.iter().filter_map(|(name, look)| Some((name.clone(), look.letter?))).collect()
    }
}
