//! Rewinding, recording, resuming and replaying.

use lifelab::base::Rng;
use lifelab::game::{Input, Memory};
use lifelab::mode::{Mode, Recording, Session};
use lifelab::workspace::Workspace;
use serde_json::json;

use super::{CONWAY, act, field, mode_of};
use crate::common::{Desk, repository};

fn counting(by: i64) -> Mode {
    let main = format!(
        r#"fn fields() {{ #{{ n: 0, trail: [], reloads: 0 }} }}
        fn on_start(game) {{ game.start_timer("t", 100); }}
        fn on_reload(game) {{ game.reloads += 1; }}
        fn on_click(game, x, y) {{ game.set_cell(x, y, "alive"); game.mark(x, y, "mine"); game.trail.push(#{{x: x, luck: game.random(0, 99) / 7.0}}); }}
        fn on_action(game, action) {{ if action == "fail" {{ game.n = -1; throw "no"; }} game.outcome = action; }}
        fn on_turn(game) {{ game.evolve(); game.n += {by}; }}"#
    );
    mode_of(&[("main.rhai", &main), ("rule.rhai", CONWAY)])
}

fn start() -> Session {
    Session::start(counting(1), 5, Memory::new()).unwrap()
}

fn through_a_file(session: &Session) -> Recording {
    Recording::read(session.recording().to_json().as_bytes()).unwrap()
}

fn replayed(recording: Recording) -> Session {
    let mut session = Session::watch(recording, &Workspace::in_memory()).unwrap();
    session.watch_to_end();
    assert_eq!(session.problem(), None);
    session
}

#[test]
fn any_game_replays_and_resumes_to_the_same_state() {
    for seed in 0..12 {
        let (mut chance, mut session) = (Rng::new(seed), start());
        for _ in 0..60 {
            match chance.between(0, 11) {
                0 => session.reload(counting(chance.between(1, 3))).unwrap(),
                1 => {
                    session.rewind_to(chance.between(0, session.timeline().last() as i64) as usize)
                }
                2 => session.replay_rest(),
                3 => act(&mut session, "fail"),
                4 => {
                    session =
                        Session::open(through_a_file(&session), &Workspace::in_memory()).unwrap()
                }
                5..=7 => session.send(Input::Click(chance.between(0, 6), chance.between(0, 4))),
                _ => session.pass_time(chance.between(0, 250) as u64),
            }
        }
        session.resume();
        assert_eq!(replayed(through_a_file(&session)).game(), session.game(), "seed {seed}");
    }
}

#[test]
fn rewinding_plays_the_same_inputs_under_new_code() {
    let mut session = start();
    session.pass_time(300);
    let moment = session.position();
    session.send(Input::Click(2, 2));
    session.pass_time(400);
    session.rewind_to(moment);
    assert_eq!((field(&session, "n"), session.wakes_in()), (json!(3), None));
    session.reload(counting(10)).unwrap();
    session.replay_rest();
    assert_eq!(
        (field(&session, "n"), field(&session, "trail")[0]["x"].clone()),
        (json!(43), json!(2))
    );
}

#[test]
fn looking_back_loses_nothing() {
    let mut session = start();
    session.pass_time(900);
    let present = session.game().clone();
    session.rewind_to(2);
    session.rewind_to(usize::MAX);
    assert_eq!((session.game(), session.is_rewound()), (&present, false));
}

#[test]
fn the_timeline_keeps_500_rounds_in_flat_memory_and_the_recording_keeps_all() {
    let mut session = start();
    session.pass_time(100_000);
    let bytes = session.timeline().bytes();
    session.pass_time(100_000);
    assert_eq!(session.timeline().bytes(), bytes);
    assert!(session.timeline().game_at(0).turns.count <= 1_500);
    assert_eq!(field(&replayed(through_a_file(&session)), "n"), json!(2_000));
}

#[test]
fn watching_takes_its_time_and_ignores_the_viewer() {
    let mut played = start();
    played.pass_time(500);
    let mut watched = Session::watch(played.recording(), &Workspace::in_memory()).unwrap();
    watched.pass_time(250);
    act(&mut watched, "won");
    assert_eq!((field(&watched, "n"), watched.game().outcome.as_str()), (json!(2), ""));
}

#[test]
fn replay_prints_how_the_game_ended() {
    let (desk, mut session) = (Desk::new(), start());
    session.pass_time(200);
    act(&mut session, "won");
    desk.write("game.json", session.recording().to_json());
    desk.run(&["replay", "game.json"]).exits(0).says("\"won\" in turn 2").says("n: 2");
    assert_eq!(desk.run(&["replay", "game.json", "--json"]).exits(0).json()["fields"]["n"], 2);
    desk.write(
        "fails.json",
        session.recording().to_json().replacen("\"action\": \"won\"", "\"action\": \"fail\"", 1),
    );
    desk.run(&["replay", "fails.json"]).exits(1).says("main.rhai:5");
}

#[test]
fn a_damaged_recording_is_refused_with_the_cause() {
    let (desk, mut session) = (Desk::new(), start());
    session.send(Input::Click(1, 1));
    let good = session.recording().to_json();
    for (text, said) in [
        (String::new(), "empty"),
        (good[..good.len() / 2].to_owned(), "cut short"),
        (good.replacen("\"version\": 3", "\"version\": 4", 1), "newer"),
        (good.replace("\"width\": 7", "\"width\": 7000000"), "size"),
        (good.replacen("\"width\": 7", "\"width\": 0", 1), "cells"),
        (good.replace("\"click\"", "\"clack\""), "no input"),
        (good.replace("\"thing\": 1", "\"thing\": 9"), "do not fit"),
    ] {
        desk.write("game.json", text);
        desk.run(&["replay", "game.json"]).exits(2).says("game.json").says(said);
    }
    desk.run(&["replay", "nowhere.json"]).exits(2).says("There is no file nowhere.json");
}

#[test]
fn a_version_1_save_opens_and_replays() {
    let path = repository("tests/samples/save-v1.json");
    let recording = Recording::read(&std::fs::read(path).unwrap()).unwrap();
    let resumed = Session::open(recording.clone(), &Workspace::in_memory()).unwrap();
    assert_eq!((field(&resumed, "n"), resumed.game().outcome.as_str()), (json!(12), "won"));
    assert_eq!(replayed(recording).game(), resumed.game());
}

#[test]
fn saves_of_the_first_release_resume_and_replay_to_their_endings() {
    for mode in ["conquest", "defense", "hacking", "toy"] {
        let read =
            |name| std::fs::read(repository("tests/samples/release-1/saves").join(name)).unwrap();
        let recording = Recording::read(&read(format!("{mode}.json"))).unwrap();
        let ending: serde_json::Value =
            serde_json::from_slice(&read(format!("{mode}.ending.json"))).unwrap();
        let resumed = Session::open(recording.clone(), &Workspace::in_memory()).unwrap();
        assert_eq!(resumed.summary(), ending, "{mode}");
        assert_eq!(replayed(recording).summary(), ending, "{mode}");
    }
}
