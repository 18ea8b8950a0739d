//! Every built-in language has every text of the program, and no other.

use std::collections::{BTreeMap, BTreeSet};

use lifelab::base::language::{self, Texts};
use lifelab::pattern::library;
use lifelab::workspace::Workspace;

use crate::common::repository;

/// Which catalog takes the texts of a place. The first match counts.
const CATALOGS: [(&str, &str); 15] = [
    ("patterns", "library"),
    ("src/assistant", "assistant"),
    ("src/automaton", "patterns"),
    ("src/cli", "commands"),
    ("src/lesson", "lessons"),
    ("src/pattern", "patterns"),
    ("src/script/api", "reference"),
    ("src/check", "reference"),
    ("src/analysis/hooks", "reference"),
    ("src/analysis/reference", "reference"),
    ("src/analysis", "errors"),
    ("src/script", "errors"),
    ("src/ui", "interface"),
    ("src/web", "interface"),
    ("", "files"),
];

/// The files below a folder that have this ending, as (path, text).
fn files(folder: &str, ending: &str) -> Vec<(String, String)> {
    let root = Workspace::on_disk(repository(""));
    let paths = root.list(folder).into_iter().filter(|path| path.ends_with(ending));
    paths.map(|path| (path.clone(), root.read(&path).unwrap().unwrap())).collect()
}

/// Each English text with a place that has it.
fn english_texts() -> BTreeMap<String, String> {
    let mut texts = BTreeMap::new();
    for (path, code) in files("src", ".rs") {
        texts.extend(marked_texts(&code).into_iter().map(|text| (text, path.clone())));
    }
    let help = help_texts(&lifelab::cli::command());
    texts.extend(help.into_iter().map(|text| (text, "src/cli".to_owned())));
    for library::Entry { pattern, .. } in library::entries() {
        let words = pattern.name.iter().chain(&pattern.comments);
        texts.extend(words.map(|text| (text.clone(), "patterns".to_owned())));
    }
    texts
}

fn marked_texts(code: &str) -> Vec<String> {
    let lines: Vec<_> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = lines.join("\n");
    let calls = ["tr!(", "tr_later!("].into_iter().flat_map(|call| code.match_indices(call));
    calls
        .filter(|(at, _)| !code[..*at].ends_with(char::is_alphanumeric))
        .map(|(at, call)| key(code[at + call.len()..].trim_start()))
        .collect()
}

/// The text that `code` starts with, or its plural if one follows.
fn key(code: &str) -> String {
    let (text, rest) = literal(code);
    rest.trim_start().strip_prefix('|').map_or(text, |plural| literal(plural.trim_start()).0)
}

/// The value of the Rust string that `code` starts with, and what follows it.
fn literal(code: &str) -> (String, &str) {
    let (opening, rest) = code.split_once('"').unwrap();
    if let Some(hashes) = opening.strip_prefix('r') {
        let (text, rest) = rest.split_once(&format!("\"{hashes}")).unwrap();
        return (text.to_owned(), rest);
    }
    let (mut text, mut letters) = (String::new(), rest.chars());
    loop {
        match letters.next().unwrap() {
            '"' => return (text, letters.as_str()),
            '\\' => match letters.next().unwrap() {
                '\n' => letters = letters.as_str().trim_start().chars(),
                'n' => text.push('\n'),
                plain @ ('"' | '\'' | '\\') => text.push(plain),
                other => panic!("write the character itself in place of \\{other} after {text:?}"),
            },
            letter => text.push(letter),
        }
    }
}

fn help_texts(command: &clap::Command) -> Vec<String> {
    let arguments = command.get_arguments().filter_map(clap::Arg::get_help);
    let own = command.get_about().into_iter().chain(arguments).map(ToString::to_string);
    own.chain(command.get_subcommands().flat_map(help_texts)).collect()
}

fn placeholders(text: &str) -> BTreeSet<&str> {
    let is_name =
        |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    text.split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0))
        .filter(is_name)
        .collect()
}

/// What has to be done, as lines under a heading that names the file.
fn faults(code: &str, english: &BTreeMap<String, String>) -> BTreeMap<String, Vec<String>> {
    let folder = format!("src/base/language/texts/{code}");
    let (mut faults, mut translated) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
    let mut note = |heading: String, text: &str| {
        faults.entry(heading).or_default().push(format!("  {}: \"\",", serde_json::json!(text)));
    };
    for (path, json) in files(&folder, "") {
        let texts: Texts =
            serde_json::from_str(&json).unwrap_or_else(|error| panic!("{path}: {error}"));
        for (key, text) in texts {
            if !english.contains_key(&key) || !translated.insert(key.clone()) {
                note(format!("Unused, or in another file too. Remove from {path}"), &key);
            } else if text.is_empty() || placeholders(&key) != placeholders(text.general_form()) {
                note(format!("Empty, or with other {{names}}. Mend in {path}"), &key);
            }
        }
    }
    for (text, place) in english.iter().filter(|(text, _)| !translated.contains(*text)) {
        let (_, catalog) = CATALOGS.iter().find(|(start, _)| place.starts_with(start)).unwrap();
        note(format!("Missing. Translate in {folder}/{catalog}.json"), text);
    }
    faults
}

#[test]
fn no_text_is_missing_or_unused() {
    let (english, codes) = (english_texts(), language::built_in());
    assert!(codes.iter().any(|code| code == "de"));
    let faults = codes[1..].iter().flat_map(|code| faults(code, &english));
    let report: Vec<_> =
        faults.map(|(heading, lines)| format!("{heading}:\n{}", lines.join("\n"))).collect();
    assert!(report.is_empty(), "\n{}\n", report.join("\n\n"));
}
