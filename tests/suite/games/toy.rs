//! The desk toy's terminal version and its memory. Its button is tested by its own checks.

use std::io::Read;
use std::process::Stdio;

use lifelab::game::Memory;
use lifelab::mode::{Mode, Session};

use crate::common::Desk;
use crate::mode::field;

#[test]
fn a_pipe_gets_plain_frames() {
    let ran = Desk::new().run(&["play", "toy", "--terminal", "--generations", "2"]).exits(0);
    let lines: Vec<&str> = ran.out.lines().collect();
    assert_eq!(lines.len(), 3 * 65);
    for (generation, frame) in lines.chunks(65).enumerate() {
        let population: usize = frame[1..].iter().map(|row| row.matches('X').count()).sum();
        assert_eq!(
            frame[0],
            format!("Generation {generation}   Population {population}   Board 1")
        );
        assert!(
            population > 0
                && frame[1..]
                    .iter()
                    .all(|row| row.len() == 128 && row.trim_matches(['X', '.']).is_empty())
        );
    }
}

#[test]
fn it_ends_when_nobody_reads_any_more() {
    let desk = Desk::new();
    let mut child =
        desk.command(&["play", "toy", "--terminal"]).stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_mode_that_needs_a_player_says_so() {
    Desk::new().run(&["play", "conquest", "--terminal"]).exits(2).says("needs the window");
}

#[test]
fn nothing_grows_through_many_restarts() {
    // A small board settles soon, so the toy starts anew often.
    let mut mode = Mode::shipped("toy").unwrap();
    (mode.manifest.board.width, mode.manifest.board.height) = (8, 6);
    let mut session = Session::start(mode, 1, Memory::new()).unwrap();
    let mut sizes = Vec::new();
    for _ in 0..4 {
        session.pass_time(100_000);
        sizes.push((session.timeline().bytes(), session.recording().to_json().len()));
    }
    assert!(field(&session, "boards").as_i64().unwrap() > 50);
    assert!(sizes[3].0 < sizes[0].0 * 3 / 2 && sizes[3].1 < sizes[0].1 * 3 / 2, "{sizes:?}");
}
