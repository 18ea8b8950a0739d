//! Adding, renaming and deleting files and modes.

use std::collections::BTreeMap;

use lifelab::classroom::{HandIn, people};
use lifelab::lesson::CheckJob;
use lifelab::mode::{self, Deleted, FileKind, Mode};
use lifelab::workspace::{Cause, History, Reason, Workspace};

use crate::common::Desk;
use crate::lesson::assert_has;
use crate::workspace::Faulty;

const GAME: &str = "modes/ants/game.rhai";

fn ants(workspace: Workspace) -> Workspace {
    mode::create(&workspace, "Ants").unwrap();
    workspace
}

fn contents(workspace: &Workspace) -> BTreeMap<String, Option<Vec<u8>>> {
    let with_bytes = |path: String| (path.clone(), workspace.read_bytes(&path).unwrap());
    workspace.list("").into_iter().map(with_bytes).collect()
}

#[test]
fn a_bad_name_is_refused_with_its_cause_and_changes_nothing() {
    let workspace = ants(Workspace::in_memory());
    let other = mode::add_file(&workspace, "ants", FileKind::Script, "other").unwrap();
    mode::add_file(&workspace, "ants", FileKind::Script, "Bär").unwrap();
    let before = contents(&workspace);
    for (typed, cause) in [
        ("", "Type a name"),
        (" .rhai", "Type a name"),
        ("a/b", "cannot contain /"),
        ("../../up", "cannot contain /"),
        ("a\\b", "cannot contain \\"),
        ("C:", "cannot contain :"),
        ("why?", "cannot contain ?"),
        ("..", "start or end with a dot"),
        (".hidden", "start or end with a dot"),
        ("game.txt", "no dot, except"),
        ("game", "\"game.rhai\" is taken"),
        ("GAME.RHAI", "only in capital letters"),
        ("ba\u{308}r", "differs from \"Bär.rhai\""),
        ("Con", "Windows keeps"),
        ("lpt1.rhai", "Windows keeps"),
        (&"ü".repeat(61), "at most 60 letters"),
    ] {
        let added = mode::add_file(&workspace, "ants", FileKind::Script, typed);
        assert_has(&added.unwrap_err().to_string(), cause);
        assert_has(&mode::rename_file(&workspace, &other, typed).unwrap_err().to_string(), cause);
    }
    assert_has(&mode::rename_file(&workspace, GAME, "Game").unwrap_err().to_string(), "capital");
    assert!(mode::rename_file(&workspace, "modes/ants/mode.json", "other").is_err());
    assert!(mode::delete_file(&workspace, "modes/ants/mode.json").is_err());
    assert!(mode::delete(&workspace, "life").is_err() && mode::delete(&workspace, "..").is_err());
    assert_eq!(contents(&workspace), before);
    assert_eq!(mode::create(&workspace, "Con").unwrap(), "my-game");
}

#[test]
fn every_kind_of_new_file_leaves_the_mode_running_and_its_checks_passing() {
    use FileKind::{Bot, Checks, Level, Rule, Script};
    let workspace = ants(Workspace::in_memory());
    for (name, kind, typed, file) in [
        ("ants", Script, " my weather.rhai ", "my weather.rhai"),
        ("ants", Script, "checks/fire.rhai", "checks/fire.rhai"),
        ("ants", Script, "texts.fr.json", "texts.fr.json"),
        ("ants", Level, "one", "levels/one.json"),
        ("ants", Bot, "lazy", "bots/lazy.rhai"),
        ("life", Rule, "mine", "rules/mine.rhai"),
        ("life", Checks, "mine", "checks/mine.rhai"),
        ("life", Checks, "no rule", "checks/no rule.rhai"),
    ] {
        let path = mode::add_file(&workspace, name, kind, typed).unwrap();
        assert_eq!(path, format!("modes/{name}/{file}"));
        Mode::load(&workspace, name).unwrap().program().unwrap();
    }
    for job in ["ants", "life"].iter().flat_map(|name| CheckJob::of_mode(&workspace, name).unwrap())
    {
        assert_eq!(crate::lesson::said(&job.run()), "", "{}", job.title);
    }
}

#[test]
fn a_renamed_rule_keeps_its_history_its_checks_and_its_place_in_the_manifest() {
    let workspace = Workspace::in_memory();
    let old = "modes/life/rules/conway.rhai";
    History::of(&workspace, old).record("// yesterday", Reason::Typed).unwrap();
    let new = mode::rename_file(&workspace, old, "classic").unwrap();
    let history = History::of(&workspace, &new);
    assert_eq!(history.text(&history.versions()[0]).unwrap(), "// yesterday");
    Mode::load(&workspace, "life").unwrap();
    let files = mode::files(&workspace, "life").join(" ");
    assert!(files.contains("checks/classic.rhai") && !files.contains("conway"), "{files}");
    let manifest = "modes/life/mode.json";
    let wanted = mode::original(manifest).unwrap().replace("conway.rhai", "classic.rhai");
    assert_eq!(workspace.read(manifest).unwrap().unwrap(), wanted);
    mode::move_file(&workspace, &new, old).unwrap();
    assert!(!mode::is_changed(&workspace, "life"));
}

#[test]
fn a_file_of_a_shipped_mode_stays_deleted_until_it_is_brought_back() {
    let workspace = Workspace::in_memory();
    let levels = || Mode::load(&workspace, "hacking").unwrap().levels.len();
    let all = levels();
    let deleted = mode::delete_file(&workspace, "modes/hacking/levels/14-duel.json").unwrap();
    assert_eq!((levels(), mode::is_changed(&workspace, "hacking")), (all - 1, true));
    assert!(!deleted.restore(&workspace).unwrap());
    assert_eq!((levels(), mode::is_changed(&workspace, "hacking")), (all, false));
}

#[test]
fn a_deleted_mode_comes_back_whole_also_after_a_restart() {
    let desk = Desk::new();
    let workspace = ants(Workspace::on_disk(desk.path("work")));
    for path in ["saves/ants/1.json", "memory/ants.json", "modes/ants/art/hill.png"] {
        workspace.write_bytes(path, b"\xFF\0").unwrap();
    }
    let before = contents(&workspace);
    mode::delete(&workspace, "ants").unwrap();
    assert!(contents(&workspace).is_empty() && !desk.path("work/modes/ants").exists());
    assert_has(&Mode::load(&workspace, "ants").unwrap_err().hint.unwrap(), "It was deleted");
    assert_eq!(mode::create(&workspace, "Ants").unwrap(), "ants-2");
    mode::delete(&workspace, "ants-2").unwrap();

    let workspace = Workspace::on_disk(desk.path("work"));
    let deleted = Deleted::all(&workspace).remove(1);
    assert_eq!(deleted.mode, Some(("ants".into(), "Ants".into())));
    // A second window that still lists it can do no harm.
    for _ in 0..2 {
        assert!(!deleted.restore(&workspace).unwrap());
        assert_eq!(contents(&workspace), before);
    }
}

#[test]
fn bringing_back_swaps_with_what_has_taken_the_name() {
    let workspace = ants(Workspace::in_memory());
    let before = contents(&workspace);
    let deleted = mode::delete_file(&workspace, GAME).unwrap();
    workspace.write("modes/ants/Game.rhai", "// newer").unwrap();
    assert!(deleted.restore(&workspace).unwrap());
    assert_eq!(contents(&workspace), before);
    let newer = Deleted::all(&workspace).remove(0);
    let whole = mode::delete(&workspace, "ants").unwrap();
    assert_has(&newer.restore(&workspace).unwrap_err().to_string(), "Bring that mode back first");
    whole.restore(&workspace).unwrap();
    newer.restore(&workspace).unwrap();
    assert_eq!(workspace.read("modes/ants/Game.rhai").unwrap().unwrap(), "// newer");
}

#[test]
fn on_a_full_disk_nothing_is_deleted_or_renamed() {
    let disk = Faulty::default();
    let workspace = ants(disk.workspace().holding_unsaved());
    let before = contents(&disk.workspace());
    disk.fail("", Cause::DiskFull);
    assert_has(&mode::delete(&workspace, "ants").unwrap_err().to_string(), "The disk is full");
    assert!(mode::delete_file(&workspace, GAME).is_err());
    assert!(mode::rename_file(&workspace, GAME, "main").is_err());
    assert_eq!((contents(&disk.workspace()), contents(&workspace)), (before.clone(), before));
    assert!(Deleted::all(&workspace).is_empty() && !workspace.has_unsaved());
}

#[test]
fn a_new_title_changes_nothing_else_in_the_manifest() {
    let workspace = ants(Workspace::in_memory());
    let manifest = || workspace.read("modes/ants/mode.json").unwrap().unwrap();
    let before = manifest();
    mode::rename(&workspace, "ants", "Bees / \"wasps\"").unwrap();
    assert_eq!(manifest(), before.replace("Ants", r#"Bees / \"wasps\""#));
    workspace.write("modes/ants/mode.json", r#"{"version": 1, "order": 3}"#).unwrap();
    mode::rename(&workspace, "ants", "Bees").unwrap();
    let loaded = Mode::load(&workspace, "ants").unwrap().manifest;
    assert_eq!((loaded.title.as_str(), loaded.order), ("Bees", 3));
    workspace.write("modes/ants/mode.json", "{").unwrap();
    assert_has(&mode::rename(&workspace, "ants", "Flies").unwrap_err().to_string(), "Mend the");
}

#[test]
fn each_person_has_their_own_trash_which_leaves_with_them() {
    let machine = Workspace::in_memory();
    let [ada, ben] = ["Ada", "Ben"].map(|name| ants(people::admit(&machine, name).unwrap()));
    mode::delete_file(&ben, GAME).unwrap();
    assert!(ada.exists(GAME) && Deleted::all(&ada).is_empty() && Deleted::all(&ben).len() == 1);
    people::remove(&ben, &HandIn::collect(&ben, "Ben").unwrap().0).unwrap();
    assert_eq!(Deleted::all(&ben), []);
}

#[test]
fn a_renamed_file_is_renamed_on_the_other_machine_too() {
    let (school, home) = (ants(Workspace::in_memory()), Workspace::in_memory());
    let carry = || HandIn::collect(&school, "Ada").unwrap().0.import(&home).unwrap();
    carry();
    mode::rename_file(&school, GAME, "main").unwrap();
    carry();
    assert_eq!(home.list("modes"), ["modes/ants/main.rhai", "modes/ants/mode.json"]);
}
