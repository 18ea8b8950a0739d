//! Catalogs: JSON objects from English texts to their translations.

use std::collections::{BTreeMap, HashMap};
use std::sync::{LazyLock, PoisonError, RwLock};

use include_dir::{Dir, include_dir};

use super::{ENGLISH, replace_names};

/// One folder a language, named by its code.
static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/language/texts");

static CATALOGS: LazyLock<RwLock<BTreeMap<String, Catalog>>> = LazyLock::new(|| {
    let mut catalogs = BTreeMap::<String, Catalog>::new();
    for folder in BUILT_IN.dirs() {
        let catalog = catalogs.entry(folder.path().to_string_lossy().into_owned()).or_default();
        for file in folder.files() {
            catalog.extend(serde_json::from_slice(file.contents()).unwrap_or_default());
        }
    }
    RwLock::new(catalogs)
});

/// Longer texts are looked up whole, but not matched against templates.
const LONGEST_MATCHED: usize = 2_000;

#[derive(Default)]
struct Catalog {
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

/// The codes of all languages that have texts, English first.
pub fn languages() -> Vec<String> {
    let catalogs = CATALOGS.read().unwrap_or_else(PoisonError::into_inner);
    let others = catalogs.keys().filter(|code| *code != ENGLISH).cloned();
    std::iter::once(ENGLISH.to_owned()).chain(others).collect()
}

/// Adds the texts of a mode, a lesson or a whole language.
pub fn add_catalog(code: &str, json: &str) -> Result<(), serde_json::Error> {
    let entries = serde_json::from_str(json)?;
    let mut catalogs = CATALOGS.write().unwrap_or_else(PoisonError::into_inner);
    catalogs.entry(code.to_owned()).or_default().extend(entries);
    Ok(())
}

pub(super) fn exact(code: &str, text: &str) -> Option<String> {
    with_catalog(code, |catalog| catalog.entries.get(text).cloned())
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
    fn extend(&mut self, entries: BTreeMap<String, String>) {
        for (english, translated) in entries.into_iter().filter(|(_, text)| !text.is_empty()) {
            if self.entries.insert(english.clone(), translated).is_none() {
                self.templates.extend(Template::of(english));
            }
        }
        self.templates.sort_by_key(|template| std::cmp::Reverse(template.fixed_length()));
    }

    fn finished(&self, text: &str) -> Option<String> {
        if let Some(translated) = self.entries.get(text) {
            return Some(translated.clone());
        }
        if text.len() > LONGEST_MATCHED {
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
