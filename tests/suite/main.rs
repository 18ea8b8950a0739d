//! All tests, in one program so that they link once. Each module tests one area.

#![allow(clippy::unwrap_used)]

mod architecture;
mod assistant;
mod automaton;
mod common;
mod defense;
mod doctor;
mod errors;
mod games;
mod host;
mod language;
mod lesson;
mod pattern;
mod releases;
mod resume;
mod run;
mod translations;
mod ui;
mod workspace;
