//! How learning platforms name a student's files in an export.
//!
//! | Platform | Path |
//! |---|---|
//! | Moodle | `NAME_ID_assignsubmission_file/FILE`, or with `_` in place of the `/` |
//! | Canvas | `surnamename_LATE_ID_FILEID_FILE`, where `LATE_` may be missing |
//! | Teams | `Submitted files/NAME/TASK/Version N/FILE`, or `Working files/…` until it is submitted |

use super::names::{is_generic, is_in_login, is_related};
use crate::workspace::people::one_line;

const TEAMS_DRAFTS: &str = "working files";
const TEAMS_FOLDERS: [&str; 4] =
    ["submitted files", TEAMS_DRAFTS, "übermittelte dateien", "eingereichte dateien"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Platform {
    Moodle,
    Canvas,
    Teams,
}

/// A student, or a group, as a platform knows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub platform: Platform,
    pub name: String,
    /// The name again, where the platform gives no number.
    pub id: String,
}

/// What a file's path tells about it.
#[derive(Clone, Debug, Default)]
pub(super) struct ExportPath {
    /// The path, with a platform's prefix to a file's name made into a folder.
    pub path: String,
    pub account: Option<Account>,
    /// Higher for a student's later upload, and 0 if the path does not tell.
    pub version: u64,
    pub is_late: bool,
    /// The platform has the file, but the student has not submitted it.
    pub is_draft: bool,
}

impl Account {
    /// Whether a name that a student has typed could be the holder's.
    pub(super) fn fits(&self, typed: &str) -> bool {
        is_related(&self.name, typed)
            || self.platform == Platform::Canvas && is_in_login(&self.name, typed)
    }

    /// Only Canvas's anonymous names have a space.
    pub(super) fn is_canvas_login(&self) -> bool {
        self.platform == Platform::Canvas && !self.name.contains(' ')
    }
}

impl ExportPath {
    pub fn of(place: &str) -> Self {
        let parts: Vec<&str> = place.split('/').collect();
        // Canvas comes last, because its names are the easiest to meet by chance.
        moodle(&parts).or_else(|| teams(&parts)).or_else(|| canvas(&parts)).unwrap_or_else(|| {
            Self { path: place.to_owned(), version: version_in(&parts), ..Self::default() }
        })
    }
}

fn moodle(parts: &[&str]) -> Option<ExportPath> {
    parts.iter().enumerate().find_map(|(index, part)| {
        let (owner, after) = part.split_once("_assignsubmission_")?;
        let rest = after.split_once('_').map_or("", |(_plugin, rest)| rest);
        let numbered = owner.rsplit_once('_').filter(|(_, id)| is_number(id));
        let (name, id) = numbered.unwrap_or((owner, owner));
        Some(ExportPath {
            path: with_prefix_as_folder(parts, index, rest),
            account: Some(account(Platform::Moodle, &name.replace('_', " "), id)),
            ..ExportPath::default()
        })
    })
}

fn teams(parts: &[&str]) -> Option<ExportPath> {
    let is_top =
        |part: &&str| TEAMS_FOLDERS.contains(&part.to_lowercase().trim_end_matches(".zip"));
    let (_file, folders) = parts.split_last()?;
    let pair = folders.windows(2).find(|pair| is_top(&pair[0]) && !is_top(&pair[1]))?;
    let (top, name) = (pair[0], pair[1]);
    Some(ExportPath {
        path: parts.join("/"),
        account: Some(account(Platform::Teams, name, name)),
        version: version_in(parts),
        is_late: false,
        is_draft: top.to_lowercase().starts_with(TEAMS_DRAFTS),
    })
}

fn canvas(parts: &[&str]) -> Option<ExportPath> {
    parts.iter().enumerate().find_map(|(index, part)| {
        let words: Vec<&str> = part.split('_').collect();
        // With anonymous grading, "anon" and a code stand for the name and the number.
        let anonymous = words.iter().take(2).position(|word| *word == "anon").map(|at| at + 1);
        let id_at = anonymous.or_else(|| words.iter().position(|word| is_number(word)))?;
        let (mut name, [id, after @ ..]) = (words[..id_at].to_vec(), &words[id_at..]) else {
            return None;
        };
        name.retain(|word| !word.eq_ignore_ascii_case("late"));
        let is_late = name.len() < id_at;
        let (version, rest) = match after {
            [page @ ("text.html" | "link.html")] => (0, (*page).to_owned()),
            // A shorter number is a step's, or part of a date.
            [file_id, rest @ ..] if file_id.len() > 2 && !rest.is_empty() => {
                (file_id.parse().ok()?, rest.join("_"))
            }
            _ => return None,
        };
        let name = name.join("_");
        if name.contains(|c: char| c.is_uppercase() || c == ' ') || is_generic(&name) {
            return None;
        }
        let name = if anonymous.is_some() { format!("{name} {id}") } else { name };
        let path = with_prefix_as_folder(parts, index, &rest);
        let path = path.replacen(&format!("_{id}_{version}/"), &format!("_{id}/"), 1);
        Some(ExportPath {
            path,
            account: Some(account(Platform::Canvas, &name, id)),
            version,
            is_late,
            is_draft: false,
        })
    })
}

fn account(platform: Platform, name: &str, id: &str) -> Account {
    Account { platform, name: one_line(name), id: id.to_owned() }
}

/// The path, with the part at `index` cut in two before its ending `rest`.
fn with_prefix_as_folder(parts: &[&str], index: usize, rest: &str) -> String {
    let mut parts = parts.to_vec();
    if let Some(prefix) = parts[index].strip_suffix(rest).filter(|_| !rest.is_empty()) {
        parts.splice(index..=index, [prefix.trim_end_matches('_'), rest]);
    }
    parts.join("/")
}

fn version_in(parts: &[&str]) -> u64 {
    let number = |part: &&str| part.to_lowercase().strip_prefix("version ")?.parse().ok();
    parts.iter().find_map(number).unwrap_or(0)
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
