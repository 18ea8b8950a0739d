//! Catalogs: JSON objects from English texts to their translations.

use std::collections::{BTreeMap, HashMap};
use std::sync::{LazyLock, PoisonError, RwLock};

use include_dir::{Dir, File, include_dir};

use super::{ENGLISH, replace_names};

/// One folder a language, named by its code.
static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/base/language/texts");

static CATALOGS: LazyLock<RwLock<BTreeMap<String, Catalog>>> = LazyLock::new(|| {
    let catalog = |folder: &Dir| {
        let texts = |file: &File| serde_json::from_slice::<Texts>(file.contents());
        let own = folder.files().flat_map(texts).flatten().collect();
        Catalog { own, ..Catalog::default() }
    };
    RwLock::new(BUILT_IN.dirs().map(|folder| (code_of(folder), catalog(folder))).collect())
});

/// English texts with their translations.
pub type Texts = BTreeMap<String, String>;

/// Longer texts are looked up whole, but not matched against templates.
const MAX_MATCHED_LENGTH: usize = 2_000;

#[derive(Default)]
struct Catalog {
    /// The program's texts. They are kept apart, because a game's "Draw" is not the tool's, and
    /// because a loose shape such as "My {title}" must not catch what a script says.
    own: HashMap<String, String>,
    /// The texts of modes and lessons.
    entries: HashMap<String, String>,
    /// The entries with gaps, the most specific first.
    templates: Vec<Template>,
}

/// An English text cut at its gaps: `fixed` has one more item than `names`.
struct Template {
    english: String,
    fixed: Vec<String>,
    names: Vec<String>,
}

/// The codes of the languages that are built in, English first.
pub fn built_in() -> Vec<String> {
    std::iter::once(ENGLISH.to_owned()).chain(BUILT_IN.dirs().map(code_of)).collect()
}

fn code_of(folder: &Dir) -> String {
    folder.path().to_string_lossy().into_owned()
}

/// Whether the program has texts of its own in a language.
pub(super) fn speaks(code: &str) -> bool {
    code == ENGLISH || with_catalog(code, |catalog| catalog.own.keys().next().cloned()).is_some()
}

/// Adds a whole language: texts of the program, of modes and of lessons, in one heap.
pub fn add_language(code: &str, texts: Texts) {
    let mut catalogs = CATALOGS.write().unwrap_or_else(PoisonError::into_inner);
    let is_own = |english: &String| catalogs.values().any(|it| it.own.contains_key(english));
    let (own, others): (Texts, Texts) =
        texts.into_iter().filter(|(_, text)| !text.is_empty()).partition(|(key, _)| is_own(key));
    let catalog = catalogs.entry(code.to_owned()).or_default();
    catalog.own.extend(own);
    catalog.extend(others);
}

/// Adds the texts of a mode or a lesson.
pub fn add_catalog(code: &str, json: &str) -> Result<(), serde_json::Error> {
    let entries = serde_json::from_str(json)?;
    let mut catalogs = CATALOGS.write().unwrap_or_else(PoisonError::into_inner);
    catalogs.entry(code.to_owned()).or_default().extend(entries);
    Ok(())
}

pub(super) fn own(code: &str, text: &str) -> Option<String> {
    with_catalog(code, |catalog| catalog.own.get(text).cloned())
}

pub(super) fn finished(code: &str, text: &str) -> Option<String> {
    with_catalog(code, |catalog| catalog.finished(text))
}

fn with_catalog(code: &str, find: impl Fn(&Catalog) -> Option<String>) -> Option<String> {
    if code == ENGLISH {
        return None;
    }
    find(CATALOGS.read().unwrap_or_else(PoisonError::into_inner).get(code)?)
}

impl Catalog {
    fn extend(&mut self, entries: Texts) {
        for (english, translated) in entries.into_iter().filter(|(_, text)| !text.is_empty()) {
            if self.entries.insert(english.clone(), translated).is_none() {
                self.templates.extend(Template::of(english));
            }
        }
        self.templates.sort_by_key(|template| std::cmp::Reverse(template.fixed_length()));
    }

    fn finished(&self, text: &str) -> Option<String> {
        if let Some(translated) = self.entries.get(text).or_else(|| self.own.get(text)) {
            return Some(translated.clone());
        }
        if text.len() > MAX_MATCHED_LENGTH {
            return None;
        }
        self.templates.iter().find_map(|template| {
            let values = template.values_in(text)?;
            Some(replace_names(&self.entries[&template.english], |name| {
                let value = values[template.names.iter().position(|n| n == name)?];
                Some(self.finished(value).unwrap_or_else(|| value.to_owned()))
            }))
        })
    }
}

impl Template {
    fn of(english: String) -> Option<Self> {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let mut pieces = english.split('{');
        let mut fixed = vec![pieces.next()?.to_owned()];
        let mut names = Vec::new();
        for piece in pieces {
            match piece.split_once('}').filter(|(name, _)| is_name(name)) {
                Some((name, tail)) => {
                    names.push(name.to_owned());
                    fixed.push(tail.to_owned());
                }
                None => fixed.last_mut()?.extend(["{", piece]),
            }
        }
        let template = Self { english, fixed, names };
        (!template.names.is_empty() && template.fixed_length() > 0).then_some(template)
    }

    fn fixed_length(&self) -> usize {
        self.fixed.iter().map(String::len).sum()
    }

    /// What stands in the gaps, if `text` has this template's shape.
    fn values_in<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        let (first, others) = self.fixed.split_first()?;
        let (last, middle) = others.split_last()?;
        let mut rest = text.strip_prefix(first.as_str())?.strip_suffix(last.as_str())?;
        let mut values = Vec::new();
        for part in middle {
            let (value, tail) = rest.split_once(part.as_str())?;
            values.push(value);
            rest = tail;
        }
        values.push(rest);
        Some(values)
    }
}
