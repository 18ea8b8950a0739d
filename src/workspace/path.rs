//! Paths in a workspace: relative, with `/` between their parts.

use std::path::{Path, PathBuf};

/// Whether `path` names something inside a workspace.
pub fn is_valid_path(path: &str) -> bool {
    let starts_with_drive = path.as_bytes().get(1) == Some(&b':');
    !starts_with_drive && path.split('/').all(is_valid_name)
}

fn is_valid_name(name: &str) -> bool {
    // Windows drops dots and spaces at the end of a name, so ".. " would climb like "..".
    let climbs_or_stays = name.trim_end_matches(['.', ' ']).is_empty();
    let has_odd_letters = name.contains(|c: char| c == '\\' || c.is_control());
    !(climbs_or_stays || has_odd_letters || (cfg!(windows) && is_special_on_windows(name)))
}

pub(crate) fn is_special_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'1'..=b'9']
    ) || matches!(stem.as_bytes(), [b'L', b'P', b'T', b'1'..=b'9']);
    is_device || name.contains([':', '*', '?', '"', '<', '>', '|'])
}

/// Whether a listing of `folder` holds `path`.
pub fn is_listed(path: &str, folder: &str) -> bool {
    inside(folder, path).is_some_and(|rest| !rest.split('/').any(|name| name.starts_with('.')))
}

/// A path as seen from a folder that holds it.
pub fn inside<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    if folder.is_empty() { Some(path) } else { path.strip_prefix(folder)?.strip_prefix('/') }
}

/// A path's folder, which may be empty, and its last part.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub fn file_name(path: &str) -> &str {
    split(path).1
}

/// A path's first part.
pub fn top(path: &str) -> &str {
    path.split_once('/').map_or(path, |(top, _)| top)
}

/// A workspace path on disk, with the system's own separators.
pub(super) fn below(folder: &Path, path: &str) -> PathBuf {
    let mut place = folder.to_owned();
    place.extend(path.split('/').filter(|name| !name.is_empty()));
    place
}
