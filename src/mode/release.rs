//! The shipped modes of this release, and of those before it that copied a mode only in part.
//!
//! The first two releases kept just the files that a student had changed, and took the rest from
//! the program. Such files need the rest of their own release, which `releases/` keeps: each folder
//! has the files that the next release changed, and an empty file for each that it added.

use std::collections::{BTreeMap, BTreeSet};

use include_dir::{Dir, include_dir};

use super::folder::{SHIPPED, is_part};
use crate::workspace::{decode, shipped};

static EARLIER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/mode/releases");

/// A mode's files, by their paths below its folder.
pub(super) type Texts = BTreeMap<String, String>;

/// The folders of `releases/` in which to look for a file before today's is taken.
#[derive(Clone, Copy)]
pub(super) struct Release(&'static [&'static str]);

impl Release {
    pub const CURRENT: Self = Self(&[]);
    /// The newest first.
    pub const ALL: [Self; 3] = [Self::CURRENT, Self(&["2"]), Self(&["1", "2"])];

    pub fn read(self, mode: &str, file: &str) -> Option<String> {
        match self.0.iter().find_map(|folder| EARLIER.get_file(format!("{folder}/{mode}/{file}"))) {
            Some(kept) => Some(decode(kept.contents())).filter(|text| !text.is_empty()),
            None => shipped::read(&format!("{SHIPPED}/{mode}/{file}")),
        }
    }

    pub fn texts(self, mode: &str) -> Texts {
        let folder = format!("{SHIPPED}/{mode}/");
        let today = shipped::list(&folder);
        let today = today.iter().filter_map(|path| path.strip_prefix(&folder));
        let kept = self.0.iter().filter_map(|folder| EARLIER.get_dir(format!("{folder}/{mode}")));
        let kept = kept.flat_map(|dir| dir.files().chain(dir.dirs().flat_map(Dir::files)));
        let kept = kept.filter_map(|file| file.path().to_str()?.splitn(3, '/').nth(2));
        let files = today.chain(kept).filter(|file| is_part(file));
        files.filter_map(|file| Some((file.to_owned(), self.read(mode, file)?))).collect()
    }

    /// The shipped mode that these files were most likely made from. Of equals, the newest.
    pub fn nearest(mode: &str, own: &Texts) -> Texts {
        let candidates = Self::ALL.iter().map(|release| release.texts(mode));
        candidates.min_by_key(|shipped| distance(own, shipped)).expect("there is a release")
    }
}

/// How many lines differ, and then how many functions would be missing or be there twice.
fn distance(own: &Texts, shipped: &Texts) -> (usize, usize) {
    let differing_lines = |(file, text): (&String, &String)| {
        let original = shipped.get(file).map_or("", String::as_str);
        let lines = [text.as_str(), original].map(|text| text.lines().collect::<BTreeSet<_>>());
        lines[0].symmetric_difference(&lines[1]).count()
    };
    let known = function_names(shipped);
    let missing = function_names(own).difference(&known).count();
    let others = offered(shipped.iter().filter(|(file, _)| !own.contains_key(*file)));
    let twice = offered(own.iter()).intersection(&others).count();
    // A name that is there twice is not missing, and must count for more.
    (own.iter().map(differing_lines).sum(), missing + 2 * twice)
}

/// The words that stand before a round bracket.
fn function_names(texts: &Texts) -> BTreeSet<&str> {
    let before_brackets = texts.values().flat_map(|text| text.rsplit('(').skip(1));
    let ends_word = |letter: char| !letter.is_alphanumeric() && letter != '_';
    before_brackets.filter_map(|code| code.rsplit(ends_word).next()).collect()
}

/// The names of the functions that are not private.
fn offered<'a>(files: impl Iterator<Item = (&'a String, &'a String)>) -> BTreeSet<&'a str> {
    let lines = files.flat_map(|(_, text)| text.lines());
    lines.filter_map(|line| Some(line.strip_prefix("fn ")?.split_once('(')?.0)).collect()
}
