//! Modes as folders. A file in the workspace's `modes/NAME` lies over the shipped `scripts/NAME`.

use std::collections::{BTreeMap, BTreeSet};

use super::{Manifest, Mode};
use crate::base::{Diagnostic, Source, language};
use crate::game::Data;
use crate::workspace::{History, StorageError, Workspace, shipped, stored};
use crate::{tr, tr_later};

const OWN: &str = "modes";
const SHIPPED: &str = "scripts";
/// The student's own bots, which every mode with bots can use.
const OWN_BOTS: &str = "bots";
/// Scripts in these folders are not part of the game itself.
const APART: [&str; 3] = ["checks/", "bots/", "rules/"];
const MAX_FILES: usize = 300;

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

impl Mode {
    /// The student's version of a mode, with their bots.
    pub fn load(workspace: &Workspace, name: &str) -> Result<Self, Diagnostic> {
        let folder = format!("{OWN}/{name}");
        let paths = files(workspace, name);
        if paths.is_empty() {
            let problem =
                Diagnostic::in_file(&folder, tr!("There is no mode \"{name}\".", name = name));
            return Err(problem
                .with_hint(tr!("These exist: {names}.", names = names(workspace).join(", "))));
        }
        if paths.len() > MAX_FILES {
            return Err(Diagnostic::in_file(
                &folder,
                tr!("A mode can have at most {most} files.", most = MAX_FILES),
            ));
        }
        let mut texts = BTreeMap::new();
        for path in paths {
            let own = workspace
                .read(&path)
                .map_err(|error| Diagnostic::in_file(&path, error.to_string()))?;
            texts.extend(
                own.or_else(|| original(&path))
                    .map(|text| (path[folder.len() + 1..].to_owned(), text)),
            );
        }
        let mut mode = Self::from_files(name, &folder, &texts)?;
        if !mode.bots.is_empty() {
            for path in
                workspace.list(OWN_BOTS).into_iter().filter(|path| is_script(path)).take(MAX_FILES)
            {
                if let Ok(Some(text)) = workspace.read(&path) {
                    mode.add_bot(Source::new(path, text));
                }
            }
        }
        Ok(mode)
    }

    pub fn shipped(name: &str) -> Result<Self, Diagnostic> {
        Self::load(&Workspace::in_memory(), name)
    }

    /// A mode from its files, by their paths below `folder`.
    pub fn from_files(
        name: &str,
        folder: &str,
        files: &BTreeMap<String, String>,
    ) -> Result<Self, Diagnostic> {
        let full = |path: &str| format!("{folder}/{path}");
        let Some(manifest) = files.get(Manifest::FILE) else {
            return Err(Diagnostic::in_file(
                &full(Manifest::FILE),
                tr!("This file is missing. Every mode needs one."),
            ));
        };
        let mut manifest = Manifest::parse(&full(Manifest::FILE), manifest)?;
        if manifest.title.trim().is_empty() {
            name.clone_into(&mut manifest.title);
        }
        let mut mode = Self {
            name: name.to_owned(),
            manifest,
            sources: Vec::new(),
            levels: Vec::new(),
            bots: Vec::new(),
        };
        for (path, text) in files {
            let damaged = |message| Diagnostic::in_file(&full(path), message);
            if language::Catalog::code_of(path).is_some() {
                language::Catalog::from_files([(path.as_str(), text.as_str())])
                    .map_err(|error| damaged(error.reason.to_string()))?;
            } else if path.starts_with("levels/") && path.ends_with(".json") {
                let level = stored::from_json(text).map_err(|error| damaged(error.to_string()))?;
                mode.levels.push(Data::Object(level));
            } else if is_script(path) && path.starts_with("bots/") {
                mode.add_bot(Source::new(full(path), text));
            } else if is_script(path) && !APART.iter().any(|apart| path.starts_with(apart)) {
                mode.sources.push(Source::new(full(path), text));
            }
        }
        Ok(mode)
    }
}

/// Twins in other languages (`game.de.rhai`) and kept copies have a second dot.
fn is_script(path: &str) -> bool {
    path.ends_with(".rhai") && !super::stem(path).contains('.')
}

/// The names of all modes, in alphabetical order.
pub fn names(workspace: &Workspace) -> Vec<String> {
    let name = |path: String| match path.split('/').collect::<Vec<_>>()[..] {
        [_, name, Manifest::FILE] => Some(name.to_owned()),
        _ => None,
    };
    let paths = shipped::list(SHIPPED).into_iter().chain(workspace.list(OWN));
    paths.filter_map(name).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The workspace paths of a mode's scripts and JSON files, whether the student has a copy or not.
pub fn files(workspace: &Workspace, name: &str) -> Vec<String> {
    if name.is_empty() || name.contains(['/', '\\']) {
        return Vec::new();
    }
    let shipped = shipped::list(&format!("{SHIPPED}/{name}"));
    let shipped = shipped.into_iter().map(|path| path.replacen(SHIPPED, OWN, 1));
    let all = shipped.chain(workspace.list(&format!("{OWN}/{name}")));
    all.filter(|path| is_script(path) || path.ends_with(".json"))
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

/// The student's copy of a file, or else the shipped one.
pub fn read(workspace: &Workspace, path: &str) -> Option<String> {
    workspace.read(path).ok().flatten().or_else(|| original(path))
}

/// The shipped text of a file, by its workspace path.
pub fn original(path: &str) -> Option<String> {
    shipped::read(&format!("{SHIPPED}/{}", path.strip_prefix(OWN)?.strip_prefix('/')?))
}

pub fn is_shipped(name: &str) -> bool {
    original(&format!("{OWN}/{name}/{}", Manifest::FILE)).is_some()
}

/// Whether the student's copy of a shipped mode differs from it.
pub fn is_changed(workspace: &Workspace, name: &str) -> bool {
    is_shipped(name)
        && files(workspace, name).iter().any(|path| read(workspace, path) != original(path))
}

/// Puts a shipped mode back as it was. The student's version becomes a mode of its own, whose
/// name is given. It gives `None` if there was nothing to restore.
pub fn restore(workspace: &Workspace, name: &str) -> Result<Option<String>, StorageError> {
    if !is_changed(workspace, name) {
        return Ok(None);
    }
    let kept = free_name(workspace, &format!("my-{name}"));
    let paths = files(workspace, name);
    for path in &paths {
        let mut text = workspace.read(path)?.or_else(|| original(path)).unwrap_or_default();
        if path.ends_with(Manifest::FILE)
            && let Ok(mut manifest) = Manifest::parse(path, &text)
        {
            manifest.title = tr!(
                "My {title}",
                title = super::translations(workspace, name).translate(&manifest.title)
            );
            manifest.order = Manifest::default().order;
            text = stored::to_json(&manifest);
        }
        workspace.write(&format!("{OWN}/{kept}/{}", &path[OWN.len() + name.len() + 2..]), &text)?;
    }
    for path in paths.iter().filter(|path| workspace.exists(path)) {
        match original(path) {
            Some(text) => History::of(workspace, path).replace(&text)?,
            None => workspace.remove(path)?,
        }
    }
    Ok(Some(kept))
}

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
        workspace.write(&format!("{OWN}/{name}/{file}"), &text)?;
    }
    Ok(name)
}

/// Translates a text where a script or a manifest has it in quotes or as a comment.
fn with_translation(file: String, english: &str) -> String {
    let own = language::translate_own(english);
    file.replace(&format!("// {english}"), &format!("// {}", own.replace('\n', " ")))
        .replace(&Data::from(english).to_string(), &Data::from(own).to_string())
}

fn free_name(workspace: &Workspace, wanted: &str) -> String {
    let numbered = (2..).map(|number| format!("{wanted}-{number}"));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names.find(|name| files(workspace, name).is_empty()).unwrap_or_default()
}
