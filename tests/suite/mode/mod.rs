//! Modes, and how their games are rewound, recorded and remembered.

mod copy;
mod edit;
mod folder;
mod memory;
mod seats;
mod timeline;

use lifelab::base::Source;
use lifelab::game::{Data, Input, Memory};
use lifelab::mode::{Manifest, Mode, Session};

/// A mode on a 7×5 box, from (file name, text).
pub fn mode_of(files: &[(&str, &str)]) -> Mode {
    let mut manifest = Manifest::default();
    (manifest.board.width, manifest.board.height) = (7, 5);
    let sources = files.iter().map(|(name, text)| Source::new(*name, *text)).collect();
    Mode { name: "test".into(), manifest, sources, levels: Vec::new(), bots: Vec::new() }
}

pub fn play(script: &str) -> Session {
    Session::start(mode_of(&[("main.rhai", script)]), 1, Memory::new()).unwrap()
}

pub fn act(session: &mut Session, action: &str) {
    session.send(Input::Action(action.into()));
}

pub fn field(session: &Session, name: &str) -> Data {
    session.game().fields_as_data()[name].clone()
}

/// What a script prints when it starts, line by line.
#[track_caller]
pub fn prints(script: &str) -> Vec<String> {
    let session = play(script);
    assert_eq!(session.problem(), None);
    session.printed().iter().map(|line| line.text.clone()).collect()
}

pub const CONWAY: &str = r#"
fn next_cell(cell, around) {
    if around.alive == 3 || (around.alive == 2 && cell == "alive") { "alive" } else { "dead" }
}"#;
