//! A student's copy of a shipped mode. It is whole, so that a later release cannot break it.
//!
//! Whoever makes the first edit writes just one file. The next load finds that the folder has no
//! [`ORIGINALS`], and adds the rest.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Manifest;
use super::folder::{files, free_name, is_part, is_shipped, own_files, path_of, read, split_path};
use super::release::{Release, Texts};
use crate::tr;
use crate::workspace::{History, Reason, StorageError, Workspace, stored};

/// The file that marks a copy as whole.
pub(super) const ORIGINALS: &str = "originals.json";

/// What a copy was made from.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Originals {
    /// The [`fingerprint`] of each shipped file, by its path below the mode's folder.
    files: BTreeMap<String, String>,
}

impl stored::Format for Originals {}

impl Originals {
    fn of(texts: &Texts) -> Self {
        Self { files: texts.iter().map(|(file, text)| (file.clone(), fingerprint(text))).collect() }
    }

    /// A damaged or newer record names no files, so that all of them count as edited.
    fn parse(json: &str) -> Self {
        stored::from_json(json).unwrap_or_default()
    }

    fn load(workspace: &Workspace, name: &str) -> Result<Option<Self>, StorageError> {
        Ok(workspace.read(&path_of(name, ORIGINALS))?.map(|json| Self::parse(&json)))
    }
}

/// A short name for a text, which is the same on every machine and in every release.
pub(crate) fn fingerprint(text: &str) -> String {
    Sha256::digest(text).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

/// The files of a mode that are in the workspace. One that cannot be read counts as empty.
fn own_texts(workspace: &Workspace, name: &str) -> Texts {
    let with_text = |file: String| {
        let text = workspace.read(&path_of(name, &file)).ok().flatten().unwrap_or_default();
        (file, text)
    };
    own_files(workspace, name).into_iter().map(with_text).collect()
}

/// The files of a shipped mode that the workspace lacks because it has no whole copy.
pub(super) fn missing_files(workspace: &Workspace, name: &str) -> Texts {
    if !is_shipped(name) || workspace.exists(&path_of(name, ORIGINALS)) {
        return Texts::new();
    }
    let own = own_texts(workspace, name);
    if own.is_empty() {
        return Release::CURRENT.texts(name);
    }
    let mut shipped = Release::nearest(name, &own);
    shipped.retain(|file, _| !own.contains_key(file));
    shipped
}

/// Completes a partial copy. A copy with no edit in it is brought up to this release.
pub(crate) fn make_whole(workspace: &Workspace, name: &str) -> Result<(), StorageError> {
    if !is_shipped(name) || own_files(workspace, name).is_empty() {
        return Ok(());
    }
    workspace.exclusively(|| {
        let (own, today) = (own_texts(workspace, name), Release::CURRENT.texts(name));
        match Originals::load(workspace, name)? {
            Some(originals) if own == today || originals != Originals::of(&own) => return Ok(()),
            Some(_) => {}
            None => {
                let shipped = Release::nearest(name, &own);
                if own.iter().any(|(file, text)| shipped.get(file) != Some(text)) {
                    return add_missing(workspace, name, &shipped);
                }
            }
        }
        workspace.remove(&path_of(name, ORIGINALS))?;
        for (file, _) in own.iter().filter(|(file, text)| today.get(*file) != Some(text)) {
            workspace.remove(&path_of(name, file))?;
        }
        add_missing(workspace, name, &today)
    })
}

/// Makes a whole copy of a shipped mode, so that a file which is taken out of it stays out.
pub(super) fn make(workspace: &Workspace, name: &str) -> Result<(), StorageError> {
    if is_shipped(name) && own_files(workspace, name).is_empty() {
        return add_missing(workspace, name, &Release::CURRENT.texts(name));
    }
    make_whole(workspace, name)
}

/// The record comes last, so that a copy that is cut short is taken up again.
fn add_missing(workspace: &Workspace, name: &str, shipped: &Texts) -> Result<(), StorageError> {
    for (file, text) in shipped {
        let path = path_of(name, file);
        if !workspace.exists(&path) {
            workspace.write(&path, text)?;
        }
    }
    workspace.write(&path_of(name, ORIGINALS), &stored::to_json(&Originals::of(shipped)))
}

/// The text to reset a file to: the shipped one that fits the rest of the student's copy.
pub fn starting_text(workspace: &Workspace, path: &str) -> Option<String> {
    let (name, file) = split_path(path)?;
    let Some(originals) = Originals::load(workspace, name).ok()? else {
        return missing_files(workspace, name).remove(file).or(Release::CURRENT.read(name, file));
    };
    let wanted = originals.files.get(file)?;
    let mut texts = Release::ALL.iter().filter_map(|release| release.read(name, file));
    texts.find(|text| fingerprint(text) == *wanted)
}

/// For the copies among a workspace's texts, the [`fingerprint`] that each path had unedited.
pub(crate) fn original_fingerprints<'a>(
    paths: impl Iterator<Item = &'a String>,
    text_of: impl Fn(&str) -> Option<String>,
) -> BTreeMap<String, String> {
    let mut copies = BTreeMap::<&str, Texts>::new();
    for path in paths {
        if let Some((name, file)) = split_path(path).filter(|(_, file)| is_part(file)) {
            copies.entry(name).or_default().extend(text_of(path).map(|it| (file.to_owned(), it)));
        }
    }
    let mut fingerprints = BTreeMap::new();
    for (name, own) in copies.iter().filter(|(name, _)| is_shipped(name)) {
        let originals = match text_of(&path_of(name, ORIGINALS)) {
            Some(json) => Originals::parse(&json),
            None => Originals::of(&Release::nearest(name, own)),
        };
        fingerprints
            .extend(originals.files.into_iter().map(|(file, it)| (path_of(name, &file), it)));
    }
    fingerprints
}

/// The path of the [`ORIGINALS`] of the copy that a file belongs to.
pub(crate) fn originals_path(path: &str) -> Option<String> {
    let (name, _) = split_path(path)?;
    is_shipped(name).then(|| path_of(name, ORIGINALS))
}

/// Whether the student's copy of a shipped mode differs from it.
pub fn is_changed(workspace: &Workspace, name: &str) -> bool {
    let mut texts = missing_files(workspace, name);
    texts.extend(own_texts(workspace, name));
    is_shipped(name) && texts != Release::CURRENT.texts(name)
}

/// Puts a shipped mode back as it was. The student's version becomes a mode of its own, whose
/// name is given. It gives `None` if there was nothing to restore.
pub fn restore(workspace: &Workspace, name: &str) -> Result<Option<String>, StorageError> {
    workspace.exclusively(|| {
        if !is_changed(workspace, name) {
            return Ok(None);
        }
        let kept = free_name(workspace, &format!("my-{name}"));
        let paths = files(workspace, name);
        for path in &paths {
            let text = workspace.read(path)?.or_else(|| read(workspace, path));
            let (Some((_, file)), Some(text)) = (split_path(path), text) else { continue };
            if starting_text(workspace, path).as_ref() != Some(&text) {
                History::of(workspace, path).record(&text, Reason::Replaced)?;
            }
            let text =
                if file == Manifest::FILE { retitled(workspace, name, &kept, text) } else { text };
            workspace.write(&path_of(&kept, file), &text)?;
        }
        workspace.remove(&path_of(name, ORIGINALS))?;
        paths.iter().try_for_each(|path| workspace.remove(path))?;
        Ok(Some(kept))
    })
}

/// A shipped mode's manifest as that of an own mode. One that is damaged stays as it is.
fn retitled(workspace: &Workspace, name: &str, kept: &str, json: String) -> String {
    let Ok(mut manifest) = Manifest::parse(Manifest::FILE, &json) else { return json };
    manifest.title =
        tr!("My {title}", title = super::translations(workspace, name).translate(&manifest.title));
    if let Some(number) = kept.strip_prefix(&format!("my-{name}-")) {
        manifest.title = format!("{} {number}", manifest.title);
    }
    manifest.order = Manifest::default().order;
    stored::to_json(&manifest)
}
