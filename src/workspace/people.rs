//! Several people's work on one machine.
//!
//! A workspace is its first person's. Each other person has a whole workspace of their own inside
//! it, in `other-people/NAME`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::stored::Format;
use super::{
    PRIVATE, Settings, StorageError, Workspace, first_free, is_listed, is_valid_path, tidy,
};

pub const FOLDER: &str = "other-people";

const MAX_NAME_LENGTH: usize = 100;

#[derive(Clone, Debug)]
pub struct Person {
    /// Empty if they have given none.
    pub name: String,
    pub workspace: Workspace,
}

/// What a machine remembers about who uses it. People are named by their folders.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct MachineUsers {
    /// Who worked here last.
    pub last: String,
    /// Who has said that the computer is their own, so that a start asks nothing.
    pub owner: Option<String>,
}

impl Format for MachineUsers {}

impl Person {
    pub fn of(workspace: Workspace) -> Self {
        Self { name: one_line(&Settings::load(&workspace).name), workspace }
    }

    pub fn is_called(&self, name: &str) -> bool {
        name_key(&self.name) == name_key(name)
    }
}

/// Everybody on the machine of a workspace. The first person comes first, even without a name.
pub fn all(workspace: &Workspace) -> Vec<Person> {
    let machine = workspace.machine();
    let folder_of = |path: String| {
        let folder = path.strip_suffix(Settings::FILE)?.strip_suffix('/')?;
        (folder.matches('/').count() == 1).then(|| machine.within(folder))
    };
    let others = machine.list(FOLDER).into_iter().filter_map(folder_of);
    std::iter::once(machine.clone()).chain(others).map(Person::of).collect()
}

pub fn find(workspace: &Workspace, name: &str) -> Option<Person> {
    all(workspace).into_iter().find(|person| !person.name.is_empty() && person.is_called(name))
}

/// Those with files that are only [held in memory](Workspace::holding_unsaved).
pub fn with_unsaved(workspace: &Workspace) -> Vec<Person> {
    let paths = workspace.storage().unsaved().into_keys().filter(|path| is_listed(path, ""));
    let owners = paths.map(|path| owner_of(&workspace.machine(), &path).0);
    let by_place: BTreeMap<_, _> = owners.map(|it| (it.place().to_owned(), it)).collect();
    by_place.into_values().map(Person::of).collect()
}

/// Makes an empty workspace beside the others.
pub fn add(workspace: &Workspace, name: &str) -> Result<Workspace, StorageError> {
    let machine = workspace.machine();
    let stem: String = file_stem(name).to_lowercase().chars().take(40).collect();
    let stem = if is_valid_path(&stem) { stem } else { "person".to_owned() };
    machine.exclusively(|| {
        let with_suffix = |suffix: &str| format!("{FOLDER}/{stem}{suffix}");
        let folder = first_free(with_suffix, |folder| machine.list(folder).is_empty());
        let added = machine.within(&folder);
        Settings::update(&added, |settings| settings.name = one_line(name))?;
        Ok(added)
    })
}

/// The person in whose workspace a path of the machine lies, and the path as they see it.
pub(super) fn owner_of<'a>(machine: &Workspace, path: &'a str) -> (Workspace, &'a str) {
    match path.splitn(3, '/').collect::<Vec<_>>()[..] {
        [FOLDER, name, rest] => (machine.within(&format!("{FOLDER}/{name}")), rest),
        _ => (machine.clone(), path),
    }
}

impl MachineUsers {
    fn path() -> String {
        format!("{PRIVATE}/people.json")
    }

    pub fn load(workspace: &Workspace) -> Self {
        workspace.machine().load_json(&Self::path()).unwrap_or_default()
    }

    /// Writes only what changes, so that a start leaves a new machine as it is.
    pub fn update(workspace: &Workspace, change: impl Fn(&mut Self)) -> Result<(), StorageError> {
        let before = Self::load(workspace);
        let mut after = before.clone();
        change(&mut after);
        if after == before {
            return Ok(());
        }
        workspace.machine().update_json(&Self::path(), change).map(drop)
    }
}

/// A name that cannot break a line, a table or a terminal.
pub fn one_line(name: &str) -> String {
    let name = tidy(name).replace(char::is_control, " ");
    name.split_whitespace().collect::<Vec<_>>().join(" ").nfc().take(MAX_NAME_LENGTH).collect()
}

/// Names with the same key mean the same person, however they were capitalised or spaced.
pub fn name_key(name: &str) -> String {
    one_line(name).to_lowercase()
}

/// A name as part of a file's name, which every system takes. It may be empty.
pub fn file_stem(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let stem = words.collect::<Vec<_>>().join("-");
    // File systems count bytes, and allow 255.
    stem.split_at(stem.floor_char_boundary(200)).0.to_owned()
}
