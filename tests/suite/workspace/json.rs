//! Stored JSON: versions, damage and two windows.

use std::collections::BTreeMap;

use lifelab::workspace::stored::{Format, FormatError, from_json, to_json};
use lifelab::workspace::{Cause, Settings, Theme, Workspace};
use serde::{Deserialize, Serialize};

use super::{Faulty, window};
use crate::common::{Desk, repository};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Tally {
    counts: BTreeMap<u32, u32>,
}

impl Format for Tally {}

fn count(workspace: &Workspace, key: u32) -> Result<Tally, lifelab::workspace::StorageError> {
    workspace.update_json("tally.json", |it: &mut Tally| *it.counts.entry(key).or_default() += 1)
}

fn loaded(workspace: &Workspace) -> Vec<(u32, u32)> {
    workspace.load_json::<Tally>("tally.json").unwrap().counts.into_iter().collect()
}

#[test]
fn the_version_is_added_and_checked() {
    let tally = Tally { counts: [(6, 2)].into() };
    assert!(to_json(&tally).starts_with("{\n  \"version\": 1,"));
    assert_eq!(from_json(&to_json(&tally)), Ok(tally));

    let error = |text| from_json::<Tally>(text).unwrap_err();
    assert_eq!(error(" \n"), FormatError::Empty);
    for foreign in ["<html>", "[1]", "{\"counts\": {}}", "{\"version\": \"1.0\"}"] {
        assert_eq!(error(foreign), FormatError::Foreign);
    }
    assert!(matches!(error("{\"version\": 1,\n\"cou"), FormatError::Damaged { line: 2, .. }));
    assert_eq!(error("{\"other\": 1, \"version\": 2}"), FormatError::Newer { version: 2 });
    let message = error("{\"version\": 1,\n\n\"cuonts\": {}}").to_string();
    assert!(message.contains("cuonts") && message.contains("line 3"), "{message}");
    let long = format!("{{\"version\": 1, \"counts\": \"{}\"}}", "ä".repeat(9_000));
    assert!(error(&long).to_string().len() < 600);
}

#[test]
fn a_damaged_file_is_set_aside_reported_and_recovered() {
    let desk = Desk::new();
    let workspace = window(&desk);
    count(&workspace, 6).unwrap();
    for (damaged, kept_as) in [("{\"version\": 1, \"co", "damaged"), ("\0\0\0", "damaged-2")] {
        desk.write("work/tally.json", damaged);
        assert!(workspace.read_json::<Tally>("tally.json").is_err());
        assert_eq!(loaded(&workspace), [(6, 1)]);
        assert_eq!(loaded(&workspace), [(6, 1)]);
        assert_eq!(desk.read(&format!("work/tally.json.{kept_as}")), damaged);
        let [damage] = &workspace.take_damaged_files()[..] else { panic!("expected one report") };
        assert!(damage.recovered && damage.to_string().contains(kept_as), "{damage}");
    }
}

#[test]
fn a_damaged_file_that_cannot_be_set_aside_is_not_overwritten() {
    let storage = Faulty::default();
    let workspace = storage.workspace();
    workspace.write("tally.json", "{broken").unwrap();
    storage.fail("tally.json.", Cause::DiskFull);
    assert_eq!(loaded(&workspace), []);
    assert_eq!(count(&workspace, 1).unwrap_err().cause, Cause::DiskFull);
    assert_eq!(workspace.read("tally.json").unwrap().unwrap(), "{broken");
    assert!(!workspace.take_damaged_files()[0].recovered);
}

#[test]
fn a_newer_file_is_left_alone() {
    let workspace = Workspace::in_memory();
    workspace.write("tally.json", "{\"version\": 2}").unwrap();
    assert!(count(&workspace, 1).unwrap_err().to_string().contains("newer lifelab"));
    assert_eq!(workspace.read("tally.json").unwrap().unwrap(), "{\"version\": 2}");
}

#[test]
fn two_windows_lose_none_of_each_others_changes() {
    let desk = Desk::new();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            let workspace = window(&desk);
            scope.spawn(move || (0..20).for_each(|_| drop(count(&workspace, 1).unwrap())));
        }
    });
    assert_eq!(loaded(&window(&desk)), [(1, 40)]);
}

#[test]
fn the_sample_settings_open() {
    let samples = Workspace::on_disk(repository("tests/samples"));
    let expected = Settings {
        theme: Theme::Dark,
        zoom: 1.5,
        language: Some("de".to_owned()),
        reduced_motion: true,
        name: "Schülerin 7".to_owned(),
        ..Settings::default()
    };
    assert_eq!(samples.read_json(Settings::FILE), Ok(Some(expected)));
}

#[test]
fn settings_keep_their_text_and_a_usable_zoom() {
    let workspace = Workspace::in_memory();
    workspace.write(Settings::FILE, "{\"version\": 1, \"zoom\": 900}").unwrap();
    assert_eq!(Settings::load(&workspace).zoom, 3.0);
    Settings::update(&workspace, |settings| settings.name = "A\u{A0}B".to_owned()).unwrap();
    assert_eq!(Settings::load(&workspace).name, "A\u{A0}B");
}
