//! What a mode remembers, among several games and over time.

use lifelab::base::Rng;
use lifelab::game::{Data, Input, Memory};
use lifelab::mode::{Recording, Session, memory};
use lifelab::workspace::Workspace;
use serde_json::json;

use super::{act, mode_of};

const SCRIPT: &str = r#"fn fields() { #{ seen: [] } }
fn on_action(game, action) {
    let items = game.recall("items", []);
    game.seen.push(items.len());
    if action.starts_with("+") { game.remember("items", items + [action]); }
    if action.starts_with("-") { game.remember("items", items.filter(|item| item != "+" + action.sub_string(1))); }
}
fn on_click(game, score, y) { game.remember("best", max(score, game.recall("best", 0))); }"#;

fn start(workspace: &Workspace) -> Session {
    let mode = mode_of(&[("main.rhai", SCRIPT)]);
    Session::start(mode, 1, memory::load(workspace, "test")).unwrap()
}

fn store(session: &mut Session, workspace: &Workspace) {
    for change in session.take_memory_changes() {
        memory::update(workspace, &session.mode().name, &change).unwrap();
    }
}

/// What the window does after each frame.
fn share(session: &mut Session, workspace: &Workspace) {
    store(session, workspace);
    session.recall(memory::load(workspace, &session.mode().name));
}

fn through_a_file(session: &Session) -> Recording {
    Recording::read(session.recording().to_json().as_bytes()).unwrap()
}

#[test]
fn no_order_of_games_saves_and_rewinds_loses_an_item_or_a_score() {
    for seed in 0..20 {
        let (mut chance, workspace) = (Rng::new(seed), Workspace::in_memory());
        let mut windows = [start(&workspace), start(&workspace)];
        let mut saves = vec![through_a_file(&windows[0])];
        let (mut items, mut best) = (Vec::new(), 0);
        for step in 0..60 {
            let session = &mut windows[chance.between(0, 1) as usize];
            match chance.between(0, 8) {
                0 => saves.push(through_a_file(session)),
                1 => {
                    let save = saves[chance.between(0, saves.len() as i64 - 1) as usize].clone();
                    *session = Session::open(save, &workspace).unwrap();
                }
                2 => {
                    session.rewind_to(chance.between(0, session.timeline().last() as i64) as usize);
                    session.resume();
                }
                3 => drop(session.restart(step)),
                4 => {
                    let score = chance.between(1, 200);
                    session.send(Input::Click(score, 0));
                    best = best.max(score);
                }
                5 if !items.is_empty() => {
                    share(session, &workspace);
                    let item: String = items.remove(0);
                    act(session, &item.replace('+', "-"));
                }
                _ => {
                    items.push(format!("+{step}"));
                    act(session, &format!("+{step}"));
                }
            }
            // A window may act before it has heard of the other's change.
            if chance.happens(0.5) {
                share(session, &workspace)
            } else {
                store(session, &workspace)
            }
            let stored = memory::load(&workspace, "test");
            let mut kept: Vec<String> =
                serde_json::from_value(stored.get("items").cloned().unwrap_or(json!([]))).unwrap();
            kept.sort_by_key(|item| item.parse::<u64>().unwrap());
            assert_eq!(kept, items, "seed {seed}, step {step}");
            assert_eq!(
                stored.get("best").map_or(0, |it| it.as_i64().unwrap()),
                best,
                "seed {seed}"
            );
        }
        for session in windows {
            let mut replay = Session::watch(through_a_file(&session), &workspace).unwrap();
            replay.watch_to_end();
            assert_eq!(replay.game(), session.game(), "seed {seed}");
            assert!(replay.take_memory_changes().is_empty());
        }
    }
}

#[test]
fn a_version_2_save_replays_what_it_recalled() {
    let recording = Recording::read(include_bytes!("../../samples/save-v2.json")).unwrap();
    let ending = recording.ending.clone().unwrap();
    let mut replay = Session::watch(recording, &Workspace::in_memory()).unwrap();
    replay.watch_to_end();
    assert_eq!((replay.game(), super::field(&replay, "seen")), (&ending, json!([0, 2])));
}

#[test]
fn values_merge_the_same_in_either_order() {
    let merged = |base: Option<Data>, a: Data, b: Data| {
        let one = memory::merged(base.as_ref(), &a, &b);
        assert!(base.is_some() || one == memory::merged(None, &b, &a), "{a} {b}");
        one
    };
    assert_eq!(merged(None, json!(120), json!(0)), Some(json!(120)));
    assert_eq!(merged(None, json!(1), json!(1.0)), merged(None, json!(1.0), json!(1)));
    assert_eq!(
        merged(None, json!(["b", "a"]), json!(["c", "a"])).unwrap().as_array().unwrap().len(),
        3
    );
    assert_eq!(merged(None, json!(["b", "a"]), json!(["a"])), Some(json!(["b", "a"])));
    assert_eq!(
        merged(None, json!({"a": 1, "b": 5}), json!({"b": 2, "c": 3})),
        Some(json!({"a": 1, "b": 5, "c": 3}))
    );
    assert_eq!(merged(None, json!("red"), json!("blue")), None);
    // Both sides lowered it, so it is something like a best time.
    assert_eq!(merged(Some(json!(50)), json!(40), json!(30)), Some(json!(30)));
    let levels =
        merged(Some(json!({"a": 1, "b": 1})), json!({"b": 1}), json!({"a": 1, "b": 1, "c": 1}));
    assert_eq!(levels, Some(json!({"b": 1, "c": 1})));
}

#[test]
fn a_memory_past_the_limit_can_still_shrink() {
    let items: Vec<String> = (0..300).map(|number| format!("+{number:04000}")).collect();
    let memory = Memory::from([("items".into(), json!(items))]);
    let mut session = Session::start(mode_of(&[("main.rhai", SCRIPT)]), 1, memory).unwrap();
    act(&mut session, "+more");
    assert!(session.problem().unwrap().message.contains("too much data"));
    act(&mut session, &items[0].replace('+', "-"));
    assert_eq!(session.problem(), None);
}
