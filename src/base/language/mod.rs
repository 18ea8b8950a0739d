//! Puts texts into the user's language.
//!
//! The English text is the key. Rust code wraps its texts in [`tr!`](crate::tr). Texts that come
//! from scripts go through [`translate`], so that scripts stay free of translation calls.

mod catalog;

use std::cell::RefCell;
use std::fmt::Display;

pub use catalog::{Texts, add_catalog, add_language, built_in};

/// The language that the source texts are written in.
pub const ENGLISH: &str = "en";

thread_local! {
    static CURRENT: RefCell<String> = RefCell::new(ENGLISH.to_owned());
}

/// A text in the user's language: `tr!("Step {number}", number = 6)`.
///
/// Only `{name}` for a name that is passed is replaced; every other brace stands for itself.
#[macro_export]
macro_rules! tr {
    ($text:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::base::language::fill($text, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}

/// Marks a text in a table for translation. Show it with [`translate_own`].
#[macro_export]
macro_rules! tr_later {
    ($text:literal) => {
        $text
    };
}

/// This thread's language, such as `"de"`.
pub fn current() -> String {
    CURRENT.with_borrow(Clone::clone)
}

/// Switches this thread's language. Background jobs take it from the thread that starts them.
pub fn set_current(code: &str) {
    CURRENT.set(code.to_owned());
}

/// Runs `work` in another language.
pub fn speaking<T>(code: &str, work: impl FnOnce() -> T) -> T {
    let before = CURRENT.replace(code.to_owned());
    let result = work();
    CURRENT.set(before);
    result
}

/// The system's language if there are texts for it, else English.
pub fn of_system() -> String {
    sys_locale::get_locales()
        .filter_map(|locale| locale.split(['-', '_', '.']).next().map(str::to_lowercase))
        .find(|code| catalog::speaks(code))
        .unwrap_or_else(|| ENGLISH.to_owned())
}

/// The name of a file's twin in the user's language: `task.md` gives `task.de.md`.
pub fn twin_of(path: &str) -> Option<String> {
    let code = current();
    let (stem, extension) = path.rsplit_once('.')?;
    (code != ENGLISH).then(|| format!("{stem}.{code}.{extension}"))
}

/// Translates a finished text, such as one a script made. "Wave 3" matches the entry "Wave {n}".
/// A text that no entry matches stays as it is.
pub fn translate(text: &str) -> String {
    CURRENT.with_borrow(|code| catalog::finished(code, text)).unwrap_or_else(|| text.to_owned())
}

/// Translates a text that [`tr_later!`](crate::tr_later) has marked.
pub fn translate_own(text: &str) -> String {
    fill(text, &[])
}

/// What [`tr!`](crate::tr) expands to.
pub fn fill(text: &str, values: &[(&str, &dyn Display)]) -> String {
    let translated = CURRENT.with_borrow(|code| catalog::own(code, text));
    let value_of = |name: &str| values.iter().find(|(n, _)| *n == name).map(|(_, v)| v.to_string());
    replace_names(translated.as_deref().unwrap_or(text), value_of)
}

/// Replaces each `{name}` in one pass, so that a value which holds braces stays as it is.
fn replace_names(template: &str, value_of: impl Fn(&str) -> Option<String>) -> String {
    let mut result = String::with_capacity(template.len());
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        result.push_str(before);
        match after.split_once('}').and_then(|(name, tail)| Some((value_of(name)?, tail))) {
            Some((value, tail)) => {
                result.push_str(&value);
                rest = tail;
            }
            None => {
                result.push('{');
                rest = after;
            }
        }
    }
    result + rest
}
