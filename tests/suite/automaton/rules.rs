//! The rules of `tests/cases/rules`, for tests and benchmarks.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// Each rule's script by its name. `LIFELAB_RULES` names another folder.
pub fn cases() -> BTreeMap<String, String> {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/rules");
    let files = std::fs::read_dir(std::env::var("LIFELAB_RULES").as_deref().unwrap_or(usual));
    let paths = files.unwrap().map(|file| file.unwrap().path());
    let scripts = paths.filter(|path| path.extension().is_some_and(|ending| ending == "rhai"));
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        (path.file_stem().unwrap().display().to_string(), completed(&text))
    };
    scripts.map(read).filter(|(name, _)| name != "common").collect()
}

/// A script that has no states of its own gets six, and some helpers.
pub fn completed(text: &str) -> String {
    let common = include_str!("../../cases/rules/common.rhai");
    if text.contains("fn states") { text.to_owned() } else { common.to_owned() + text }
}
