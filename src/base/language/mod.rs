//! Puts texts into the user's language.
//!
//! The English text is the key. Rust code wraps its texts in [`tr!`](crate::tr). Texts that come
//! from scripts go through [`translate`], so that scripts stay free of translation calls.
//!
//! Each thread has its own language and catalogs. A [`Snapshot`] takes them to another thread or
//! to a web worker.

mod catalog;
mod template;
mod translation;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

pub use catalog::{Catalog, CatalogError, Texts};
pub use translation::Translation;

/// The language that the source texts are written in.
pub const ENGLISH: &str = "en";

/// The program's own texts: one folder a language, named by its code.
static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/base/language/texts");

static BUILT_IN: LazyLock<BTreeMap<String, Texts>> = LazyLock::new(|| {
    // A test proves that every file parses.
    let parse = |file: &include_dir::File| serde_json::from_slice::<Texts>(file.contents());
    let texts = |folder: &Dir| folder.files().flat_map(parse).flatten().collect();
    FOLDERS.dirs().map(|folder| (code_of(folder), texts(folder))).collect()
});

thread_local! {
    static CURRENT: RefCell<Snapshot> = RefCell::default();
}

/// A text in the user's language: `tr!("Step {number}", number = 6)`.
///
/// A text that counts has a singular and a plural, and its first value is the count:
/// `tr!("{count} cell" | "{count} cells", count = 3)`. The plural is its key.
///
/// Only `{name}` for a name that is passed is replaced; every other brace stands for itself.
#[macro_export]
macro_rules! tr {
    ($text:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::base::language::fill(None, $text, &[$($crate::tr_value!($name $(= $value)?)),*])
    };
    ($one:literal | $text:literal $(, $name:ident $(= $value:expr)?)+ $(,)?) => {
        $crate::base::language::fill(Some($one), $text, &[$($crate::tr_value!($name $(= $value)?)),*])
    };
}

/// One value of [`tr!`]. As in a struct, `name` alone is short for `name = name`.
#[doc(hidden)]
#[macro_export]
macro_rules! tr_value {
    ($name:ident) => {
        $crate::tr_value!($name = $name)
    };
    ($name:ident = $value:expr) => {
        (stringify!($name), &$value as &dyn std::fmt::Display)
    };
}

/// Marks a text in a table for translation. Show it with [`translate_own`].
#[macro_export]
macro_rules! tr_later {
    ($text:literal) => {
        $text
    };
}

/// All that decides how a thread translates. It is cheap to take and to clone, and comparing it
/// with an earlier one is cheap while nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    code: String,
    /// The workspace's languages, which hold texts of the program, of modes and of lessons.
    added: Catalog,
    /// The texts of the mode or lesson that is open.
    active: Catalog,
}

impl Default for Snapshot {
    fn default() -> Self {
        Self { code: ENGLISH.to_owned(), added: Catalog::default(), active: Catalog::default() }
    }
}

impl Snapshot {
    pub fn current() -> Self {
        CURRENT.with_borrow(Clone::clone)
    }

    /// Makes this thread translate as the one that the snapshot was taken on.
    pub fn apply(&self) {
        CURRENT.set(self.clone());
    }

    /// Applies it only while `work` runs.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self.clone());
        let result = work();
        CURRENT.set(before);
        result
    }

    /// The translation of one of the program's own texts.
    fn own_entry(&self, english: &str) -> Option<&Translation> {
        if self.code == ENGLISH {
            return self.added.get(ENGLISH, english);
        }
        self.added.get(&self.code, english).or_else(|| BUILT_IN.get(&self.code)?.get(english))
    }

    fn translate(&self, text: &str) -> String {
        let Self { code, added, active } = self;
        if let Some(entry) = active.get(code, text).or_else(|| self.own_entry(text)) {
            return entry.form(code, None, &[]).to_owned();
        }
        // A loose shape of the program's, such as "My {title}", must not catch what a script says.
        let is_own = |english: &str| BUILT_IN.values().any(|texts| texts.contains_key(english));
        let added = added.matches(code, text).filter(|found| !is_own(found.english));
        let Some(found) = active.matches(code, text).chain(added).next() else {
            return text.to_owned();
        };
        let translated = |(name, value)| (name, self.translate(value));
        let values: Vec<_> = found.values.into_iter().map(translated).collect();
        template::fill(found.entry.form(code, None, &values), &values)
    }
}

impl Catalog {
    /// Makes these the texts that [`translate`] uses on this thread, in place of those before.
    pub fn activate(&self) {
        CURRENT.with_borrow_mut(|current| current.active = self.clone());
    }

    /// Activates it only while `work` runs.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        Snapshot { active: self.clone(), ..Snapshot::current() }.during(work)
    }

    /// [`translate`] for a mode or lesson that is not the open one.
    pub fn translate(&self, text: &str) -> String {
        self.during(|| translate(text))
    }
}

/// This thread's language, such as `"de"`.
pub fn current() -> String {
    CURRENT.with_borrow(|current| current.code.clone())
}

/// Switches this thread's language.
pub fn set_current(code: &str) {
    CURRENT.with_borrow_mut(|current| code.clone_into(&mut current.code));
}

/// Gives this thread a workspace's languages, in place of those before.
pub fn set_added(languages: Catalog) {
    CURRENT.with_borrow_mut(|current| current.added = languages);
}

/// Runs `work` in another language.
pub fn speaking<T>(code: &str, work: impl FnOnce() -> T) -> T {
    Snapshot { code: code.to_owned(), ..Snapshot::current() }.during(work)
}

/// The codes of the languages that are built in, English first.
pub fn built_in() -> Vec<String> {
    std::iter::once(ENGLISH.to_owned()).chain(FOLDERS.dirs().map(code_of)).collect()
}

/// The codes of the languages to choose from: those that are built in, then the workspace's.
pub fn available() -> Vec<String> {
    let (built_in, added) = (built_in(), Snapshot::current().added);
    let added = added.codes().filter(|code| !built_in.contains(code));
    built_in.iter().chain(added).cloned().collect()
}

fn code_of(folder: &Dir) -> String {
    folder.path().to_string_lossy().into_owned()
}

/// The system's language if there are texts for it, else English.
pub fn of_system() -> String {
    let available = available();
    sys_locale::get_locales()
        .filter_map(|locale| locale.split(['-', '_', '.']).next().map(str::to_lowercase))
        .find(|code| available.contains(code))
        .unwrap_or_else(|| ENGLISH.to_owned())
}

/// The name of a file's twin in the user's language: `task.md` gives `task.de.md`.
pub fn twin_of(path: &str) -> Option<String> {
    let code = current();
    let (stem, extension) = path.rsplit_once('.')?;
    (code != ENGLISH).then(|| format!("{stem}.{code}.{extension}"))
}

/// Translates a finished text of the [active](Catalog::activate) mode or lesson, such as one that
/// a script made. "Wave 3" matches the entry "Wave {n}". A text that no entry matches stays as it is.
pub fn translate(text: &str) -> String {
    CURRENT.with_borrow(|current| current.translate(text))
}

/// Translates a text that [`tr_later!`](crate::tr_later) has marked.
pub fn translate_own(text: &str) -> String {
    fill(None, text, &[])
}

/// What [`tr!`](crate::tr) expands to.
#[doc(hidden)]
pub fn fill(singular: Option<&str>, english: &str, values: &[(&str, &dyn Display)]) -> String {
    let values: Vec<_> = values.iter().map(|(name, value)| (*name, value.to_string())).collect();
    let count = singular.and(values.first());
    CURRENT.with_borrow(|current| {
        let text = match (current.own_entry(english), singular) {
            (Some(entry), _) => entry.form(&current.code, count.map(|(name, _)| *name), &values),
            (None, Some(singular)) if count.is_some_and(|(_, count)| count == "1") => singular,
            (None, _) => english,
        };
        template::fill(text, &values)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn catalog(code: &str, json: &str) -> Catalog {
        Catalog::from_files([(format!("texts.{code}.json").as_str(), json)]).unwrap()
    }

    fn students(count: usize) -> String {
        fill(Some("{count} student"), "{count} students", &[("count", &count)])
    }

    #[test]
    fn a_count_picks_its_form_by_the_rules_of_the_language() {
        assert_eq!([0, 1, 2].map(students), ["0 students", "1 student", "2 students"]);
        let forms =
            r#"{ "one": "{count} uczeń", "few": "{count} uczniowie", "other": "{count} uczniów" }"#;
        set_added(catalog("pl", &format!(r#"{{ "{{count}} students": {forms} }}"#)));
        set_current("pl");
        assert_eq!([1, 22, 12].map(students), ["1 uczeń", "22 uczniowie", "12 uczniów"]);
    }

    #[test]
    fn a_single_text_serves_every_count() {
        set_added(catalog("tr", r#"{ "{count} students": "{count} öğrenci" }"#));
        set_current("tr");
        assert_eq!([1, 2].map(students), ["1 öğrenci", "2 öğrenci"]);
    }

    #[test]
    fn a_scripts_text_counts_by_its_first_number_or_by_the_named_one() {
        let json = r#"{
            "{who} won {n} points": { "one": "{who} won a point", "other": "{who} won {n} points" },
            "{a} of {b} cells": { "by": "b", "one": "{a} of one cell", "other": "{a} of {b} cells" }
        }"#;
        catalog("en", json).activate();
        assert_eq!(translate("Ann won 1 points"), "Ann won a point");
        assert_eq!(translate("Ann won 3 points"), "Ann won 3 points");
        assert_eq!(translate("0 of 1 cells"), "0 of one cell");
        assert_eq!(translate("1 of 2 cells"), "1 of 2 cells");
    }

    #[test]
    fn a_game_and_the_program_keep_their_own_words() {
        set_added(catalog("fr", r#"{ "Draw": "tool", "My {title}": "{title} of mine" }"#));
        catalog("fr", r#"{ "Draw": "tie", "Wave {n}": "{n}. wave" }"#).activate();
        set_current("fr");
        assert_eq!([translate_own("Draw"), translate("Draw")], ["tool", "tie"]);
        assert_eq!([translate("My score"), translate("Wave 3")], ["My score", "3. wave"]);
    }

    #[test]
    fn a_snapshot_carries_everything_through_json() {
        set_added(catalog("fr", r#"{ "Settings": "Réglages" }"#));
        set_current("fr");
        let before = Snapshot::current();
        catalog("fr", r#"{ "Wave {n}": "Vague {n}" }"#).activate();
        assert_ne!(Snapshot::current(), before);
        let json = serde_json::to_string(&Snapshot::current()).unwrap();
        let elsewhere = std::thread::spawn(move || {
            serde_json::from_str::<Snapshot>(&json).unwrap().apply();
            [translate_own("Settings"), translate("Wave 3")]
        });
        assert_eq!(elsewhere.join().unwrap(), ["Réglages", "Vague 3"]);
    }

    #[test]
    fn a_misspelt_form_is_refused_with_the_forms_that_exist() {
        let json = r#"{ "{n} cells": { "single": "a", "other": "b" } }"#;
        let error = Catalog::from_files([("texts.de.json", json)]).unwrap_err();
        assert!(error.reason.to_string().contains("\"one\""), "{error}");
    }
}
