//! Holds the rules of docs/architecture.md, and the links between the pages.

use std::collections::{BTreeMap, BTreeSet};

use lifelab::workspace::Workspace;

use crate::common::repository;

/// Each module uses only those before it.
const LAYERS: &str = "base http automaton pattern game workspace analysis script check mode sandbox \
                      lesson classroom assistant service remote server live ui cli web";

/// A path below `crate`.
type Path = Vec<String>;

struct Module {
    file: String,
    path: Path,
    /// Without comments.
    code: String,
}

/// The files below a folder that have this ending, as (path, text).
fn files(folder: &str, ending: &str) -> Vec<(String, String)> {
    let root = Workspace::on_disk(repository(""));
    let paths = root.list(folder).into_iter().filter(|path| path.ends_with(ending));
    let files: Vec<_> =
        paths.map(|path| (std::fs::read_to_string(repository(&path)).unwrap(), path)).collect();
    assert!(!files.is_empty(), "{folder}");
    files.into_iter().map(|(text, path)| (path, text)).collect()
}

fn modules() -> Vec<Module> {
    let all = files("src", ".rs").into_iter().map(|(file, text)| Module::new(&file, &text));
    all.filter(|module| module.path != ["lib"] && module.path != ["main"]).collect()
}

impl Module {
    fn new(file: &str, text: &str) -> Self {
        let path = file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').skip(1);
        // A file's unit tests may use anything.
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        Self { file: file.into(), path: path.map(String::from).collect(), code: code.join("\n") }
    }

    /// All of the crate's paths that it names, in `use` or in its code.
    fn paths(&self) -> Vec<Path> {
        let in_use = self.code.split("use ").skip(1).filter_map(|rest| rest.split_once(';'));
        let words = self.code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
        let written = in_use.flat_map(|(tree, _)| flattened(tree)).chain(words.map(String::from));
        written.filter_map(|path| self.absolute(&path)).collect()
    }

    fn absolute(&self, written: &str) -> Option<Path> {
        let (first, _) = written.split_once("::")?;
        let is_child = self.code.contains(&format!("mod {first};"));
        if !is_child && !["crate", "super", "self"].contains(&first) {
            return None;
        }
        let mut path = self.path.clone();
        for part in written.split("::") {
            match part {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" | "" => {}
                name => path.push(name.into()),
            }
        }
        Some(path)
    }
}

/// `a::{b, c::{d, e}}` gives `a::b`, `a::c::d` and `a::c::e`.
fn flattened(tree: &str) -> Vec<String> {
    let (mut prefixes, mut paths) = (vec![String::new()], Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let name = piece.trim_end_matches(['{', '}', ',']).split_whitespace().next().unwrap_or("");
        let path = format!("{}{name}", prefixes.last().map_or("", String::as_str));
        match piece.chars().last() {
            Some('{') => prefixes.push(path),
            _ if name.is_empty() => {}
            _ => paths.push(path),
        }
        if piece.ends_with('}') {
            prefixes.pop();
        }
    }
    paths
}

/// The circles of imports among the files and folders of one folder, if a folder is on them.
fn circles(modules: &[Module]) -> Vec<String> {
    let paths: Vec<_> = modules.iter().map(|module| (module, module.paths())).collect();
    // Where a name that a `mod.rs` passes on really lives.
    let mut homes = BTreeMap::new();
    for (module, paths) in &paths {
        let is_below =
            |path: &&Path| path.len() > module.path.len() + 1 && path.starts_with(&module.path);
        for path in paths.iter().filter(is_below) {
            homes.insert([&module.path[..], &path[path.len() - 1..]].concat(), path.clone());
        }
    }
    let exists: BTreeSet<&[String]> = modules.iter().map(|module| &module.path[..]).collect();
    let mut uses: BTreeMap<&[String], BTreeMap<&[String], &str>> = BTreeMap::new();
    for (module, paths) in &paths {
        for path in paths {
            let own = (1..=path.len()).find(|end| !exists.contains(&path[..*end]));
            let path = own.and_then(|end| homes.get(&path[..end])).unwrap_or(path);
            let shared =
                module.path.iter().zip(path).take_while(|(one, other)| one == other).count();
            if let (Some(from), Some(to)) = (module.path.get(..=shared), path.get(..=shared))
                && shared > 0
                && exists.contains(to)
            {
                uses.entry(from).or_default().insert(to, &module.file);
            }
        }
    }
    let folders = modules.iter().filter(|module| module.file.ends_with("/mod.rs"));
    let circle_through = |folder: &Module| {
        let mut ways = vec![(&folder.path[..], folder.path.join("/"))];
        let mut seen = BTreeSet::new();
        while !ways.is_empty() {
            let (from, way) = ways.remove(0);
            for (to, file) in uses.get(from).into_iter().flatten() {
                let way = format!("{way} → {} (in {file})", to[to.len() - 1]);
                if **to == folder.path {
                    return Some(way);
                } else if seen.insert(*to) {
                    ways.push((to, way));
                }
            }
        }
        None
    };
    folders.filter_map(circle_through).collect()
}

#[test]
fn each_module_uses_only_those_before_it() {
    let rank = |name: &String| LAYERS.split_whitespace().position(|layer| layer == name);
    let mut wrong = BTreeSet::new();
    for module in modules() {
        let own = rank(&module.path[0]).unwrap_or_else(|| panic!("{} is in no layer", module.file));
        let later =
            module.paths().into_iter().filter(|path| path.first().and_then(rank) > Some(own));
        wrong.extend(later.map(|path| format!("{} uses {}", module.file, path[0])));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn no_folder_is_on_a_circle_of_imports() {
    let circles = circles(&modules());
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_through_groups_and_names_that_are_passed_on() {
    let circles_with = |leaf: &str| {
        circles(&[
            Module::new("src/m/mod.rs", "mod folder;\nmod file;\npub use file::Thing;"),
            Module::new("src/m/file.rs", "use super::{folder::{self, leaf}, Other};"),
            Module::new("src/m/folder/mod.rs", "mod leaf;"),
            Module::new("src/m/folder/leaf.rs", leaf),
        ])
    };
    assert_eq!(circles_with("use crate::m::Other;").len(), 0);
    assert_eq!(circles_with("use crate::m::{Other, Thing};").len(), 1);
    assert_eq!(circles_with("fn f() { super::super::Thing::new(); }").len(), 1);
}

#[test]
fn rhai_and_egui_each_stay_in_their_modules() {
    for Module { file, path, code } in modules() {
        let is_in = |layers: &[&str]| layers.contains(&path[0].as_str());
        assert!(
            is_in(&["analysis", "script", "check"]) || !code.contains("rhai::"),
            "{file} uses rhai"
        );
        assert!(is_in(&["ui", "web"]) || !code.contains("egui::"), "{file} uses egui");
    }
}

#[test]
fn only_the_dialect_uses_rhais_internals_and_rhai_is_pinned() {
    const PUBLIC: &str = "AST Array CallFnOptions Dynamic Engine EvalAltResult FnAccess FnPtr \
        ImmutableString LexError Map Module NativeCallContext ParseError ParseErrorType Position Scope";
    for module in modules().iter().filter(|it| !it.file.starts_with("src/script/dialect/")) {
        for rest in module.code.split("rhai::").skip(1) {
            let end = if rest.starts_with('{') {
                rest.find('}')
            } else {
                rest.find(|c: char| !c.is_alphanumeric())
            };
            for name in flattened(&rest[..end.unwrap()]) {
                assert!(
                    PUBLIC.split_whitespace().any(|it| it == name),
                    "{} uses rhai::{name}",
                    module.file
                );
            }
        }
    }
    let manifest = std::fs::read_to_string(repository("Cargo.toml")).unwrap();
    let mut lines = manifest.lines().filter(|line| line.starts_with("rhai = ")).peekable();
    assert!(lines.peek().is_some() && lines.all(|line| line.contains("version = \"=")));
}

#[test]
fn the_host_knows_no_game() {
    for (path, text) in files("src", ".rs") {
        // A type of the HTTP library.
        let text = text.replace("TowerToHyperService", "").to_lowercase();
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
