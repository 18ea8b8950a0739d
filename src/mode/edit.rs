//! Adds and renames a mode's files, and renames a mode.

use super::folder::{MAX_FILES, files, is_shipped, names, path_of, read, split_path};
use super::template::FileKind;
use super::{Manifest, copy, translations};
use crate::base::language::Catalog;
use crate::tr;
use crate::workspace::name::{self, NameError};
use crate::workspace::path::{file_name, split};
use crate::workspace::{History, StorageError, Workspace};

/// Why a file or a mode stays as it is.
#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error("{}", tr!("{file} is not there any more.", file = .0))]
    Gone(String),
    #[error("{}", tr!("Every mode needs its mode.json, under that name."))]
    Manifest,
    #[error("{}", tr!("Mend the mode's mode.json first. {reason}", reason = .0))]
    DamagedManifest(String),
    #[error("{}", tr!("This mode comes with lifelab, so it cannot be renamed or deleted."))]
    Shipped,
    #[error("{}", tr!("A mode can have at most {most} files.", most = MAX_FILES))]
    TooManyFiles,
    #[error("{}", tr!("This file belongs to \"{title}\", which is deleted too. Bring that mode back first.", title = .0))]
    ModeDeleted(String),
}

/// Gives the new file's path. A name such as `checks/fire.rhai` says its kind itself.
pub fn add_file(
    workspace: &Workspace,
    mode: &str,
    kind: FileKind,
    typed: &str,
) -> Result<String, EditError> {
    let (kind, typed) = FileKind::named_in(typed.trim()).unwrap_or((kind, typed.trim()));
    let kind = if Catalog::code_of(typed).is_some() { FileKind::Translations } else { kind };
    let path =
        path_of(mode, &format!("{}{}", kind.folder(), name::file_name(typed, kind.ending())?));
    workspace.exclusively(|| {
        match files(workspace, mode).len() {
            0 => return Err(EditError::Gone(format!("modes/{mode}"))),
            MAX_FILES.. => return Err(EditError::TooManyFiles),
            _ => check_free(workspace, &path)?,
        }
        copy::make(workspace, mode)?;
        workspace.write(&path, &kind.first_text(workspace, mode))?;
        Ok(path)
    })
}

/// Gives a file of a mode, a bot or a pattern another name in its folder. Gives its new path.
pub fn rename_file(workspace: &Workspace, path: &str, typed: &str) -> Result<String, EditError> {
    let (folder, old) = split(path);
    let new = format!("{folder}/{}", name::file_name(typed, ending_of(old))?);
    if new != path {
        move_file(workspace, path, &new)?;
    }
    Ok(new)
}

/// The ending of a file's name, with its dot: `.rhai`, or `.rle.gz`.
pub fn ending_of(file: &str) -> &str {
    file.trim_end_matches(".gz").rfind('.').map_or("", |dot| &file[dot..])
}

/// Takes along the file's history, a rule's checks, and its name in the manifest.
pub fn move_file(workspace: &Workspace, from: &str, to: &str) -> Result<(), EditError> {
    workspace.exclusively(|| {
        let moved = |path: String| {
            let new = format!("{}/{}", split(&path).0, file_name(to));
            check_free(workspace, &new).map(|()| (path, new))
        };
        let moves = with_checks(workspace, from)?.into_iter().map(moved);
        let moves = moves.collect::<Result<Vec<_>, _>>()?;
        let Some(((mode, old), (_, new))) = split_path(from).zip(split_path(to)) else {
            return Ok(workspace.rename(&moves)?);
        };
        copy::make(workspace, mode)?;
        workspace.rename(&moves)?;
        if manifest(workspace, mode).is_ok_and(|(it, _)| it.rule.as_deref() == Some(old)) {
            set_text(workspace, mode, "rule", new)?;
        }
        Ok(())
    })
}

/// A file that may be renamed or deleted, and if it is a rule, the checks that share its name.
pub(super) fn with_checks(workspace: &Workspace, path: &str) -> Result<Vec<String>, EditError> {
    let exists = |path: &String| workspace.exists(path) || read(workspace, path).is_some();
    let checks = match split_path(path) {
        Some((_, Manifest::FILE)) => return Err(EditError::Manifest),
        Some((mode, file)) => {
            file.strip_prefix("rules/").map(|it| path_of(mode, &format!("checks/{it}")))
        }
        None => None,
    };
    let own = Some(path.to_owned()).filter(exists).ok_or_else(|| EditError::Gone(path.into()))?;
    Ok([own].into_iter().chain(checks.filter(exists)).collect())
}

fn check_free(workspace: &Workspace, path: &str) -> Result<(), NameError> {
    let (folder, file) = split(path);
    let mut others = workspace.list(folder);
    if let Some((mode, _)) = split_path(path) {
        others.extend(files(workspace, mode).into_iter().chain([path_of(mode, copy::ORIGINALS)]));
    }
    let beside = others.iter().map(|other| split(other)).filter(|(other, _)| *other == folder);
    name::check_free(file, beside.map(|(_, file)| file))
}

/// What a mode is called on the screen.
pub fn title(workspace: &Workspace, mode: &str) -> String {
    let title = manifest(workspace, mode).map(|(it, _)| it.title).unwrap_or_default();
    if title.trim().is_empty() {
        mode.to_owned()
    } else {
        translations(workspace, mode).translate(&title)
    }
}

/// A title that no mode has, apart from `mode` itself.
pub fn free_title(
    workspace: &Workspace,
    mode: Option<&str>,
    typed: &str,
) -> Result<String, NameError> {
    let wanted = name::title(typed)?;
    let others = names(workspace).into_iter().filter(|other| Some(other.as_str()) != mode);
    let mut titles = others.map(|other| title(workspace, &other));
    titles
        .find(|title| name::is_same(title, &wanted))
        .map_or(Ok(wanted), |it| Err(NameError::Taken(it)))
}

/// Changes the title. Saves, memory, codes and links name a mode by its folder, so that stays.
pub fn rename(workspace: &Workspace, mode: &str, title: &str) -> Result<(), EditError> {
    if is_shipped(mode) {
        return Err(EditError::Shipped);
    }
    workspace.exclusively(|| set_text(workspace, mode, "title", title))
}

fn manifest(workspace: &Workspace, mode: &str) -> Result<(Manifest, String), EditError> {
    let path = path_of(mode, Manifest::FILE);
    let json = read(workspace, &path).ok_or_else(|| EditError::Gone(path.clone()))?;
    let manifest = Manifest::parse(&path, &json);
    Ok((manifest.map_err(|problem| EditError::DamagedManifest(problem.message))?, json))
}

fn set_text(workspace: &Workspace, mode: &str, key: &str, text: &str) -> Result<(), EditError> {
    let (manifest, json) = manifest(workspace, mode)?;
    let history = History::of(workspace, &path_of(mode, Manifest::FILE));
    Ok(history.replace(&manifest.with_text(&json, key, text))?)
}
