//! Finds what the shipped lessons and modes lack in German.

use std::collections::{BTreeMap, BTreeSet};

use lifelab::analysis::tokens::{Kind, tokenise};
use lifelab::base::language::Texts;
use lifelab::workspace::Workspace;
use serde_json::Value;

use crate::common::repository;

const CATALOG: &str = "texts.de.json";
const WITH_TWINS: [&str; 5] =
    ["task.md", "question.md", "hints.md", "starter.rhai", "helpers.rhai"];

/// Actions and keys that have a space in them, but that nobody reads.
const NEVER_SHOWN: [&str; 11] = [
    "attacker won",
    "best in {}",
    "bot ",
    "bot general",
    "bot rookie",
    "bot {}",
    "defender won",
    "drop a",
    "drop b",
    "knows the game",
    "my levels",
];

fn read(path: &str) -> String {
    std::fs::read_to_string(repository(path)).unwrap()
}

fn shipped_files() -> Vec<String> {
    let root = Workspace::on_disk(repository(""));
    [root.list("lessons"), root.list("scripts")].concat()
}

/// The catalog of the lesson or mode that a file belongs to.
fn catalog_path(path: &str) -> String {
    path.split('/').take(2).chain([CATALOG]).collect::<Vec<_>>().join("/")
}

fn catalogs() -> BTreeMap<String, Texts> {
    let paths = shipped_files().into_iter().filter(|path| path.ends_with(CATALOG));
    paths.map(|path| (path.clone(), serde_json::from_str(&read(&path)).unwrap())).collect()
}

/// A text with `{}` for each gap, and the names that were in the gaps.
fn without_names(text: &str) -> (String, BTreeSet<&str>) {
    let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let gaps = text.split('{').skip(1).filter_map(|piece| piece.split_once('}'));
    let names: BTreeSet<_> = gaps.map(|(name, _)| name).filter(|name| is_name(name)).collect();
    (
        names.iter().fold(text.to_owned(), |text, name| text.replace(&format!("{{{name}}}"), "{}")),
        names,
    )
}

/// Every text in a script. The gaps of a template are called `{a}`, `{b}` and so on.
fn literals(script: &str) -> Vec<String> {
    let (mut texts, mut templates) = (Vec::new(), Vec::<(String, u8)>::new());
    let tokens = tokenise(script);
    // For each open brace, whether it began a gap.
    let mut braces = Vec::new();
    let mut after_gap = false;
    for (index, token) in tokens.iter().enumerate() {
        let goes_on = std::mem::take(&mut after_gap);
        match token.kind {
            Kind::Open if token.text.ends_with('{') => {
                braces.push(token.text == "${");
                if let Some((text, name)) = templates.last_mut().filter(|_| token.text == "${") {
                    text.extend(['{', char::from(*name), '}']);
                    *name += 1;
                }
            }
            Kind::Close if token.text == "}" => after_gap = braces.pop().unwrap(),
            Kind::Text if goes_on || token.text.starts_with('`') => {
                if !goes_on {
                    templates.push((String::new(), b'a'));
                }
                templates.last_mut().unwrap().0.push_str(token.text.trim_matches('`'));
                if tokens.get(index + 1).is_none_or(|next| next.text != "${") {
                    texts.push(templates.pop().unwrap().0);
                }
            }
            Kind::Text if token.text.starts_with('"') => {
                let mut lines = token.text.split("\\\n");
                let first = lines.next().unwrap().to_owned();
                let joined = lines.fold(first, |text, line| text + line.trim_start());
                texts.push(serde_json::from_str(&joined).unwrap());
            }
            _ => {}
        }
    }
    texts
}

fn strings(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

fn texts_in(path: &str) -> Vec<String> {
    let is_for_verify = path.ends_with("/other.rhai") || path.ends_with("/equivalent.json");
    if path.contains(".de.") || path.contains("/wrong/") || is_for_verify {
        Vec::new()
    } else if path.ends_with(".json") {
        let mut json: Value = serde_json::from_str(&read(path)).unwrap();
        // A step's `gives` is written in keywords.
        json.as_object_mut().unwrap().remove("gives");
        strings(&json)
    } else if path.ends_with(".rhai") {
        let script = read(path);
        let heading = script.lines().next().and_then(|line| line.strip_prefix("// "));
        let heading = heading.filter(|_| path.contains("/rules/")).map(str::to_owned);
        heading.into_iter().chain(literals(&script)).collect()
    } else {
        Vec::new()
    }
}

/// Whether a text is for people: neither a name, nor a call, nor the picture of a board.
fn is_for_people(text: &str) -> bool {
    let shape = without_names(text).0;
    let letters: Vec<_> = shape.chars().collect();
    let has_word = letters.windows(2).any(|pair| pair[0].is_alphabetic() && pair[1].is_lowercase());
    let is_call =
        shape.ends_with(')') && shape.split_once('(').is_some_and(|(name, _)| !name.contains(' '));
    let is_name = !shape.contains(' ') && !shape.starts_with(char::is_uppercase);
    has_word
        && !is_call
        && !is_name
        && !shape.contains('\n')
        && !NEVER_SHOWN.contains(&shape.as_str())
}

#[test]
fn texts_for_people_are_told_from_the_rest() {
    let script = r#"f("Next round", "alive", ".OO.", `f(${x}, 1)`, `${n} of ${g(#{ a: "Core" })} left`); // "No""#;
    let found: Vec<_> = literals(script).into_iter().filter(|text| is_for_people(text)).collect();
    assert_eq!(found, ["Next round", "Core", "{a} of {b} left"]);
}

#[test]
fn every_task_hint_and_starter_has_a_german_twin() {
    let files = shipped_files();
    let originals = files.iter().filter(|path| path.starts_with("lessons/"));
    let originals = originals.filter(|path| WITH_TWINS.contains(&path.rsplit('/').next().unwrap()));
    let twins = originals.map(|path| {
        path.rsplit_once('.').map(|(stem, ending)| format!("{stem}.de.{ending}")).unwrap()
    });
    let (present, missing): (Vec<_>, Vec<_>) = twins.partition(|twin| files.contains(twin));
    assert!(!present.is_empty());
    assert!(missing.is_empty(), "These files are missing: {missing:#?}");
}

#[test]
fn every_text_of_a_lesson_or_mode_has_a_german_entry() {
    let mut known = BTreeSet::new();
    for (path, catalog) in catalogs() {
        let filled = catalog.iter().filter(|(_, german)| !german.is_empty());
        known.extend(filled.map(|(english, _)| (path.clone(), without_names(english).0)));
    }
    let mut missing = BTreeMap::<String, BTreeMap<String, String>>::new();
    for path in shipped_files() {
        for text in texts_in(&path).into_iter().filter(|text| is_for_people(text)) {
            if !known.contains(&(catalog_path(&path), without_names(&text).0)) {
                missing.entry(catalog_path(&path)).or_default().insert(text, String::new());
            }
        }
    }
    assert!(!known.is_empty());
    assert!(
        missing.is_empty(),
        "Add and fill in these lines:\n{}",
        serde_json::to_string_pretty(&missing).unwrap()
    );
}

#[test]
fn an_entry_keeps_its_gaps() {
    for (path, catalog) in catalogs() {
        for (english, german) in &catalog {
            assert_eq!(without_names(english).1, without_names(german.general_form()).1, "{path}");
        }
    }
}
