//! Recorded games prove the balance of Cell Defense.
//!
//! After a change to its rules or numbers, record them again with
//! `cargo test --test suite games::defense::record -- --ignored`.

mod player;
mod wiring;

use lifelab::game::Data;
use lifelab::mode::{Recording, Session};
use lifelab::workspace::Workspace;

use crate::common::repository;
use player::{PULSE, Player, SHIELD, Tower};

const SENSIBLE: &[Tower] = &[PULSE, PULSE, SHIELD];
const IDLE: &[Tower] = &[];

/// Each recording's name, with its seed, difficulty and shopping list.
const GAMES: [(&str, u64, &str, &[Tower]); 4] = [
    ("idle", 1, "easy", IDLE),
    ("easy", 1, "easy", SENSIBLE),
    ("normal", 3, "normal", SENSIBLE),
    ("hard", 5, "hard", SENSIBLE),
];

fn file(name: &str) -> std::path::PathBuf {
    repository(&format!("tests/cases/games/defense-{name}.json"))
}

/// How the recorded game ends under today's scripts.
fn ending(name: &str) -> Data {
    let recording = Recording::read(&std::fs::read(file(name)).unwrap()).unwrap();
    assert!(recording.scripts.is_none() && recording.ending.is_none());
    let session = Session::open(recording, &Workspace::in_memory()).unwrap();
    assert_eq!(session.problem(), None);
    session.summary()
}

#[track_caller]
fn assert_won(difficulty: &str) {
    let ending = ending(difficulty);
    assert_eq!(ending["fields"]["difficulty"], difficulty);
    assert_eq!(ending["fields"]["complaint"], "");
    assert_eq!((&ending["outcome"], &ending["fields"]["wave"]), (&"won".into(), &15.into()));
}

#[test]
fn doing_nothing_loses_by_wave_2_even_on_easy() {
    let ending = ending("idle");
    assert_eq!(ending["population"], 0);
    assert_eq!((&ending["outcome"], &ending["fields"]["wave"]), (&"lost".into(), &2.into()));
}

#[test]
fn a_sensible_defence_wins_on_easy() {
    assert_won("easy");
}

#[test]
fn a_sensible_defence_wins_on_normal() {
    assert_won("normal");
}

#[test]
fn a_sensible_defence_wins_on_hard() {
    assert_won("hard");
}

#[test]
#[ignore = "rewrites the recorded games"]
fn record() {
    for (name, seed, difficulty, shopping) in GAMES {
        let mut player = Player::new(seed, shopping);
        let recording = player.play(difficulty);
        let expected = if shopping.is_empty() { "lost" } else { "won" };
        assert_eq!(player.session.game().outcome, expected, "{name}");
        std::fs::write(file(name), recording.to_json()).unwrap();
    }
}
