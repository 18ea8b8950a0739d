//! Modes as folders, and the codes that they share.

use lifelab::game::{Input, Memory, Screen};
use lifelab::mode::{self, Mode, Session, code, memory};
use lifelab::workspace::Workspace;
use serde_json::json;

use super::{act, field};

#[test]
fn every_shipped_mode_starts_and_draws() {
    let names = mode::names(&Workspace::in_memory());
    assert!(names.contains(&"defense".to_owned()));
    for name in names {
        let mut session = Session::start(Mode::shipped(&name).unwrap(), 1, Memory::new()).unwrap();
        session.view(Screen::default());
        assert_eq!(session.problem(), None, "{name}");
    }
}

#[test]
fn a_new_mode_is_a_working_game() {
    let workspace = Workspace::in_memory();
    let name = mode::create(&workspace, "Mein \"Spiel\" /1").unwrap();
    assert_eq!(
        (name.as_str(), mode::create(&workspace, "mein spiel 1").unwrap().as_str()),
        ("mein-spiel-1", "mein-spiel-1-2")
    );
    assert!(mode::names(&workspace).contains(&name));
    let mode = Mode::load(&workspace, &name).unwrap();
    assert_eq!(mode.manifest.title, "Mein \"Spiel\" /1");
    let mut session = Session::start(mode, 1, Memory::new()).unwrap();
    for (x, y) in [(5, 5), (6, 5), (5, 6)] {
        session.send(Input::Click(x, y));
    }
    act(&mut session, "start_or_pause");
    session.pass_time(1000);
    assert_eq!((field(&session, "best"), session.game().energy), (json!(4), 17));
}

#[test]
fn restoring_a_mode_keeps_the_students_version_as_a_mode_of_its_own() {
    let workspace = Workspace::in_memory();
    assert_eq!(mode::restore(&workspace, "defense").unwrap(), None);
    workspace.write("modes/defense/rule.rhai", "// mine\n").unwrap();
    workspace.write("modes/defense/extra.rhai", "// more\n").unwrap();
    let texts = |name| {
        Mode::load(&workspace, name)
            .unwrap()
            .sources
            .into_iter()
            .map(|source| source.text)
            .collect::<Vec<_>>()
    };
    let edited = texts("defense");
    assert_eq!(mode::restore(&workspace, "defense").unwrap().as_deref(), Some("my-defense"));
    assert_eq!(texts("my-defense"), edited);
    assert_eq!(Mode::load(&workspace, "defense").unwrap(), Mode::shipped("defense").unwrap());
    workspace.write("modes/defense/extra.rhai", "// again\n").unwrap();
    let second = mode::restore(&workspace, "defense").unwrap().unwrap();
    assert_eq!(Mode::load(&workspace, &second).unwrap().manifest.title, "My Cell Defense 2");
}

#[test]
fn a_damaged_manifest_or_level_is_named() {
    for (file, text, said) in [
        ("mode.json", "{\"version\": 1, \"titel\": \"x\"}", "titel"),
        ("mode.json", "{\"version\": 1, \"background\": \"blau\"}", "not a colour"),
        ("mode.json", "{\"version\": 1, \"board\": {\"width\": 9999, \"height\": 9999}}", "cells"),
        ("levels/1.json", "{\"version\": 1, ", "cut short"),
    ] {
        let (workspace, path) = (Workspace::in_memory(), format!("modes/defense/{file}"));
        workspace.write(&path, text).unwrap();
        let problem = Mode::load(&workspace, "defense").unwrap_err();
        assert!(problem.file == path && problem.message.contains(said), "{problem}");
    }
    for name in ["defence", "../scripts", ""] {
        assert!(Mode::shipped(name).unwrap_err().hint.unwrap().contains("defense"));
    }
}

#[test]
fn two_windows_add_to_what_a_mode_remembers() {
    let workspace = Workspace::in_memory();
    workspace.write("memory/m.json", include_str!("../../samples/memory-v1.json")).unwrap();
    memory::store(&workspace, "m", Memory::from([("level".into(), json!(2))])).unwrap();
    assert_eq!(json!(memory::load(&workspace, "m")), json!({"best": 120, "level": 2}));
}

#[test]
fn a_code_survives_links_and_chats() {
    let data = json!({"moves": [[1, 2, 3], []], "name": "Jörg"});
    let code = code::encode("conquest", &data);
    let (head, tail) = code.split_at(20);
    for typed in [
        code.clone(),
        format!("https://example.org/a.b/#code={code}"),
        format!(" \"{head}\r\n {tail}\". "),
    ] {
        assert_eq!(code::decode(&typed), Ok(("conquest".into(), data.clone())), "{typed}");
    }
}

#[test]
fn a_damaged_code_never_opens_as_another_match() {
    let data = json!({"moves": [[1, 2, 3], [4, 5, 6]]});
    let code = code::encode("conquest", &data);
    for index in 0..code.len() {
        assert!(code::decode(&code[..index]).is_err(), "cut at {index}");
        let changed = format!(
            "{}{}{}",
            &code[..index],
            if &code[index..=index] == "x" { 'y' } else { 'x' },
            &code[index + 1..]
        );
        assert!(
            code::decode(&changed)
                .ok()
                .is_none_or(|read| read == ("conquest".into(), data.clone())),
            "{changed}"
        );
    }
    assert!(code::decode(&code.replace(".1.", ".2.")).unwrap_err().contains("newer"));
}
