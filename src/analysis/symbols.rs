//! The names that exist for a script, read from the text of all files so that nothing has to run.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::code::Code;
use super::reference::{Entry, Environment};
use super::tokens::Kind;
use crate::base::Source;

/// The methods that change a list and give nothing.
pub const GIVING_NOTHING: [&str; 6] = ["push", "append", "insert", "sort", "reverse", "clear"];

pub struct Symbols<'a> {
    pub files: Vec<Code<'a>>,
    pub functions: Vec<Function<'a>>,
    /// The constants at the tops of the files.
    pub constants: Vec<(&'a str, &'a Source)>,
    /// Every name that a map is given as a key.
    pub keys: BTreeSet<&'a str>,
    /// The keys of the maps in every `fn fields()`, each with the first token of its value.
    pub fields: Vec<(&'a str, &'a str)>,
    /// Nothing if the files do not spell them out.
    pub states: Option<Vec<&'a str>>,
    /// The host's functions and properties.
    pub entries: Vec<Entry>,
    /// Rhai's own functions, each with its number of parameters.
    pub built_in: Rc<BTreeSet<(String, usize)>>,
    mentions: OnceCell<BTreeMap<&'a str, usize>>,
}

/// A function in a script.
pub struct Function<'a> {
    pub name: &'a str,
    pub parameters: Vec<&'a str>,
    pub source: &'a Source,
    /// Whether other files can call it.
    pub is_offered: bool,
    /// The token `fn`.
    pub at: usize,
}

impl<'a> Symbols<'a> {
    pub fn of(sources: impl IntoIterator<Item = &'a Source>, environment: &Environment) -> Self {
        let files: Vec<_> = sources.into_iter().map(Code::of).collect();
        let functions: Vec<_> = files.iter().flat_map(functions_in).collect();
        Self {
            constants: files.iter().flat_map(constants_in).collect(),
            keys: files.iter().flat_map(keys_in).collect(),
            fields: files.iter().flat_map(fields_in).collect(),
            states: states_in(&files, &functions),
            built_in: environment.built_in.clone(),
            mentions: OnceCell::new(),
            entries: environment.entries.clone(),
            functions,
            files,
        }
    }

    /// The scripts' functions that this file can call.
    pub fn callable(&self, source: &Source) -> impl Iterator<Item = &Function<'a>> {
        self.functions
            .iter()
            .filter(|it| it.is_offered && source.sees(it.source) || it.source.name == source.name)
    }

    /// The constants that this file can read. One that two other files have is ambiguous.
    pub fn readable(&self, source: &Source) -> impl Iterator<Item = &'a str> {
        let is_readable = |(_, owner): &&(&str, &Source)| {
            owner.offers.is_none() && source.sees(owner) || owner.name == source.name
        };
        self.constants.iter().filter(is_readable).map(|(name, _)| *name)
    }

    /// How often the files have this word, as a name or as a text.
    pub fn mentions(&self, word: &str) -> usize {
        let count = || {
            let mut counts = BTreeMap::new();
            for code in &self.files {
                for at in code.indices().filter(|at| !code.is(*at, Kind::Symbol)) {
                    *counts.entry(code.word(at)).or_default() += 1;
                }
            }
            counts
        };
        self.mentions.get_or_init(count).get(word).copied().unwrap_or(0)
    }

    /// Whether the script reference or Rhai's library has this word anywhere.
    pub fn host_mentions(&self, word: &str) -> bool {
        let has_it = |text: &str| {
            text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|part| part == word)
        };
        self.entries.iter().any(|entry| has_it(entry.doc) || has_it(entry.signature))
            || self.is_built_in(word)
    }

    /// Whether Rhai has this function for this many values.
    pub fn has_built_in(&self, name: &str, count: usize) -> bool {
        self.built_in.contains(&(name.to_owned(), count))
    }

    /// Whether Rhai has a function of this name.
    pub fn is_built_in(&self, name: &str) -> bool {
        self.built_in.iter().any(|(known, _)| known == name)
    }

    pub fn code_of(&self, source: &Source) -> Option<&Code<'a>> {
        self.files.iter().find(|code| code.source.name == source.name)
    }

    /// The names of the [`fields`](Self::fields).
    pub fn own_fields(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.fields.iter().map(|(name, _)| *name)
    }

    pub fn has_own_field(&self, name: &str) -> bool {
        self.own_fields().any(|field| field == name)
    }

    /// The names that `game`, `view` and so on have behind their dot, without brackets.
    pub fn properties_of(&self, receiver: &str) -> impl Iterator<Item = &'a str> {
        self.entries_of(receiver).filter(|it| it.parameters().is_none()).map(|it| it.name() as _)
    }

    /// The host's entries for `game`, `view` and so on.
    pub fn entries_of(&self, receiver: &str) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.receiver() == Some(receiver))
    }
}

impl Function<'_> {
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }
}

fn functions_in<'a>(code: &Code<'a>) -> Vec<Function<'a>> {
    let function = |at: usize| {
        let (name, source) = (code.text(at + 1), code.source);
        let names_it = |signature: &String| signature.split('(').next() == Some(name);
        let is_offered = match &source.offers {
            Some(offers) => offers.iter().any(names_it),
            None => code.before(at) != "private",
        };
        Function { name, parameters: code.item_texts(at + 2), source, is_offered, at }
    };
    code.indices().filter(|at| code.reads(*at, &["fn", "NAME", "("])).map(function).collect()
}

fn constants_in<'a>(code: &Code<'a>) -> Vec<(&'a str, &'a Source)> {
    code.top_level()
        .filter(|at| code.text(*at) == "const")
        .map(|at| (code.text(at + 1), code.source))
        .collect()
}

fn keys_in<'a>(code: &Code<'a>) -> Vec<&'a str> {
    code.indices().filter(|at| code.text(at + 1) == ":").map(|at| code.word(at)).collect()
}

fn fields_in<'a>(code: &Code<'a>) -> Vec<(&'a str, &'a str)> {
    let functions = code.top_level().filter(|at| code.reads(*at, &["fn", "fields"]));
    let bodies = functions.filter_map(|at| code.body_of(at));
    let maps = bodies.filter_map(|mut body| body.find(|at| code.text(*at) == "#{"));
    let entries = maps.flat_map(|map| code.items(map));
    entries.map(|(key, _)| (code.word(key), code.text(key + 2))).collect()
}

fn states_in<'a>(files: &[Code<'a>], functions: &[Function<'a>]) -> Option<Vec<&'a str>> {
    let find =
        |name| functions.iter().find(|function| function.name == name && function.is_offered);
    let Some(states) = find("states") else {
        return find("next_cell").map(|_| vec!["dead", "alive"]);
    };
    let code = files.iter().find(|code| code.source.name == states.source.name)?;
    let body = code.body_of(states.at)?;
    let list = body.start + 1 + usize::from(code.text(body.start + 1) == "return");
    let after = code.partner(list).filter(|_| code.text(list) == "[")? + 1;
    let name = |(first, last)| {
        code.inside_quotes(first).filter(|_| first == last && code.is(first, Kind::Text))
    };
    matches!(code.text(after), "}" | ";")
        .then(|| code.items(list).into_iter().map(name).collect())?
}
