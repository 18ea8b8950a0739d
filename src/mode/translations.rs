//! A mode's `texts.CODE.json`, which reach no other mode.

use super::{files, read};
use crate::base::language::Catalog;
use crate::workspace::Workspace;

/// The translations of a mode. There are none if a file is damaged, which loading the mode reports.
pub fn translations(workspace: &Workspace, name: &str) -> Catalog {
    let catalog = |path: &String| {
        let file = path.splitn(3, '/').nth(2).filter(|file| Catalog::code_of(file).is_some())?;
        Some((file.to_owned(), read(workspace, path)?))
    };
    let files: Vec<_> = files(workspace, name).iter().filter_map(catalog).collect();
    Catalog::from_files(files.iter().map(|(file, json)| (file.as_str(), json.as_str())))
        .unwrap_or_default()
}
