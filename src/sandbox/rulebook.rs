//! The scripts in a sandbox mode's `rules/`, and the look-up of a rule among them.

use serde::{Deserialize, Serialize};

use super::{NamedRule, SandboxError};
use crate::base::Source;
use crate::mode;
use crate::workspace::{Workspace, first_free};

/// A mode's rule scripts, as they were last read.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Rulebook {
    /// In the workspace, with its last slash.
    folder: String,
    /// The first takes over from a script that is gone.
    pub scripts: Vec<Source>,
}

impl Rulebook {
    /// The mode that opens a pattern when no other is asked for.
    pub const USUAL_MODE: &str = "life";

    /// The student's version of each script, else the shipped one. `first` is the manifest's rule.
    pub fn read(workspace: &Workspace, mode_name: &str, first: Option<&str>) -> Self {
        // Where nothing can be written, the missing files are read from the program.
        mode::copy::make_whole(workspace, mode_name).ok();
        let folder = format!("modes/{mode_name}/rules/");
        let mut scripts: Vec<Source> = mode::files(workspace, mode_name)
            .into_iter()
            .filter(|path| path.starts_with(&folder) && path.ends_with(".rhai"))
            .filter_map(|path| mode::read(workspace, &path).map(|text| Source::new(path, text)))
            .collect();
        scripts.sort_by_key(|script| Some(mode::stem(&script.name)) != first.map(mode::stem));
        Self { folder, scripts }
    }

    pub fn script(&self, path: &str) -> Option<&Source> {
        self.scripts.iter().find(|script| script.name == path)
    }

    /// The script that a pattern file means by a file name.
    pub fn script_named(&self, file: &str) -> Option<&Source> {
        self.script(&format!("{}{file}", self.folder))
    }

    /// A path for a new script, which neither one of these nor a shipped one has.
    pub(crate) fn free_path(&self, name: &str) -> String {
        let (folder, mut stem) = (&self.folder, file_stem(name));
        if mode::original(&format!("{folder}{stem}.rhai")).is_some() {
            stem.insert_str(0, "my_");
        }
        let with_suffix = |suffix: &str| format!("{folder}{stem}{suffix}.rhai");
        first_free(with_suffix, |path| self.script(path).is_none())
    }

    /// While the student's copy is broken, the original stands in.
    pub(super) fn load_named(&self, file: &str) -> Result<NamedRule, SandboxError> {
        let Some(script) = self.script_named(file) else {
            return Err(SandboxError::NoScript { file: file.into(), folder: self.folder.clone() });
        };
        NamedRule::of_script(script).or_else(|problem| {
            let original = mode::original(&script.name).map(|text| Source::new(&script.name, text));
            original.and_then(|source| NamedRule::of_script(&source).ok()).ok_or(problem.into())
        })
    }

    /// The first script that loads and suits, the current one before all others.
    pub(super) fn find(
        &self,
        current: &NamedRule,
        suits: impl Fn(&NamedRule) -> bool,
    ) -> Option<NamedRule> {
        let others = self.scripts.iter().filter_map(|script| NamedRule::of_script(script).ok());
        current.script().map(|_| current.clone()).into_iter().chain(others).find(suits)
    }
}

/// A name as the start of a file name that every system takes.
pub fn file_stem(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    let words: Vec<&str> =
        name.split(|letter| !is_safe(letter)).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "pattern".to_owned() } else { words.join(" ") }
}
