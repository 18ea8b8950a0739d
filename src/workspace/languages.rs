//! Languages that a workspace brings along, as `languages/CODE.json`.

use serde::Deserialize;

use super::stored::Format;
use super::{StorageError, Workspace};
use crate::base::language::{self, Texts};

/// The languages that the user can choose.
pub struct Languages {
    /// Those that are built in come first.
    pub codes: Vec<String>,
    /// The files that had to be left out.
    pub problems: Vec<StorageError>,
}

#[derive(Deserialize)]
struct LanguageFile {
    texts: Texts,
}

impl Format for LanguageFile {}

impl Languages {
    pub const FOLDER: &str = "languages";

    /// Makes the texts of the workspace's languages known.
    pub fn load(workspace: &Workspace) -> Self {
        let mut languages = Self { codes: language::built_in(), problems: Vec::new() };
        for path in workspace.list(Self::FOLDER) {
            let Some(code) = Self::code_of(&path) else { continue };
            match workspace.read_json(&path) {
                Ok(Some(LanguageFile { texts })) => languages.add(code, texts),
                Ok(None) => {}
                Err(error) => languages.problems.push(error),
            }
        }
        languages
    }

    /// `fr` for `languages/fr.json`, and `None` for a file that is no language.
    pub fn code_of(path: &str) -> Option<&str> {
        let code = path.strip_prefix(Self::FOLDER)?.strip_prefix('/')?.strip_suffix(".json")?;
        (!code.contains('/')).then_some(code)
    }

    fn add(&mut self, code: &str, texts: Texts) {
        language::add_language(code, texts);
        if !self.codes.iter().any(|known| known == code) {
            self.codes.push(code.to_owned());
        }
    }
}
