//! All tests, in one program so that they link once. Each module tests one area.

#![allow(clippy::unwrap_used)]

mod analysis;
mod architecture;
mod assistant;
mod automaton;
mod base;
mod check;
mod classroom;
mod cli;
mod common;
mod games;
mod lesson;
mod live;
mod mode;
mod pattern;
mod releases;
mod remote;
mod sandbox;
mod script;
mod server;
mod service;
mod ui;
mod workspace;
