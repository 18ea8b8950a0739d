//! Languages that a workspace brings along, as `languages/CODE.json`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::stored::Format;
use super::{StorageError, Workspace};
use crate::base::language::{self, Catalog, Texts};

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

    /// Makes the texts of the workspace's languages known to this thread.
    pub fn load(workspace: &Workspace) -> Self {
        let (mut added, mut problems) = (BTreeMap::new(), Vec::new());
        for path in workspace.list(Self::FOLDER) {
            let Some(code) = Self::code_of(&path) else { continue };
            match workspace.read_json::<LanguageFile>(&path) {
                Ok(file) => added.extend(file.map(|file| (code.to_owned(), file.texts))),
                Err(error) => problems.push(error),
            }
        }
        language::set_added(Catalog::new(added));
        Self { codes: language::available(), problems }
    }

    /// `fr` for `languages/fr.json`, and `None` for a file that is no language.
    pub fn code_of(path: &str) -> Option<&str> {
        let code = super::path::inside(Self::FOLDER, path)?.strip_suffix(".json")?;
        (!code.contains('/')).then_some(code)
    }
}
