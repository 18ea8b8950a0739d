//! Holds the rules of docs/architecture.md, and the links between the pages.

use lifelab::workspace::Workspace;

use crate::common::repository;

const LAYERS: [&str; 12] = [
    "language",
    "background",
    "automaton",
    "pattern",
    "game",
    "workspace",
    "script",
    "mode",
    "lesson",
    "assistant",
    "ui",
    "cli",
];

/// The files below a folder that have this ending, as (path, text).
fn files(folder: &str, ending: &str) -> Vec<(String, String)> {
    let root = Workspace::on_disk(repository(""));
    let paths = root.list(folder).into_iter().filter(|path| path.ends_with(ending));
    let files: Vec<_> =
        paths.map(|path| (std::fs::read_to_string(repository(&path)).unwrap(), path)).collect();
    assert!(!files.is_empty(), "{folder}");
    files.into_iter().map(|(text, path)| (path, text)).collect()
}

/// Each Rust file as (path, its top-level module, its code without comments).
fn sources() -> Vec<(String, String, String)> {
    let source = |(path, text): (String, String)| {
        let layer = path.split(['/', '.']).nth(1).unwrap().to_owned();
        let code: Vec<_> =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        (path, layer, code.join("\n"))
    };
    files("src", ".rs").into_iter().map(source).collect()
}

/// The modules that code names after `crate::`, also within `crate::{…}`.
fn modules_used(code: &str) -> Vec<&str> {
    fn first_word(text: &str) -> &str {
        text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    }
    let mut used = Vec::new();
    for after in code.split("crate::").skip(1) {
        match after.strip_prefix('{') {
            Some(group) => used.extend(group.split('}').next().unwrap().split(',').map(first_word)),
            None => used.push(first_word(after)),
        }
    }
    used
}

#[test]
fn each_module_uses_only_those_before_it() {
    let rank = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    for (path, layer, code) in sources() {
        let Some(own) = rank(&layer) else {
            assert!(["lib", "main", "web"].contains(&layer.as_str()), "{path} is in no layer");
            continue;
        };
        for used in modules_used(&code) {
            assert!(rank(used).is_none_or(|other| other <= own), "{path} uses {used}");
        }
    }
}

#[test]
fn rhai_and_egui_each_stay_in_their_module() {
    for (path, layer, code) in sources() {
        assert!(layer == "script" || !code.contains("rhai::"), "{path} uses rhai");
        assert!(layer == "ui" || layer == "web" || !code.contains("egui::"), "{path} uses egui");
    }
}

#[test]
fn the_host_knows_no_game() {
    for (path, text) in files("src", ".rs") {
        let text = text.to_lowercase();
        for word in ["tower", "virus", "firewall", "fortress"] {
            assert!(!text.contains(word), "{path} knows what a {word} is");
        }
    }
}

#[test]
fn links_between_the_pages_lead_somewhere() {
    let readme =
        ("README.md".to_owned(), std::fs::read_to_string(repository("README.md")).unwrap());
    let pages = files("docs", ".md");
    for (path, _) in &pages {
        assert!(readme.1.contains(&format!("({path})")), "the README does not list {path}");
    }
    for (path, text) in pages.iter().chain([&readme]) {
        let prose: String = text.split('`').step_by(2).collect();
        let targets =
            prose.split("](").skip(1).map(|after| after.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(repository(path).with_file_name(target).exists(), "{path} links to {target}");
        }
    }
}
