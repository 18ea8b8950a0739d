//! A classroom sandbox for cellular automata.
//!
//! The product's interface is its command line, its script functions and its files. The Rust
//! modules are visible for the program and its tests only, and may change in any release.
//! `docs/architecture.md` is the map: each module uses only those that it lists earlier.

#![doc(hidden)]

pub mod analysis;
pub mod assistant;
pub mod automaton;
pub mod base;
pub mod check;
pub mod classroom;
pub mod game;
pub mod http;
pub mod lesson;
pub mod live;
pub mod mode;
pub mod pattern;
pub mod remote;
pub mod sandbox;
pub mod script;
pub mod service;
pub mod ui;
pub mod workspace;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
#[cfg(not(target_arch = "wasm32"))]
pub mod server;

#[cfg(target_arch = "wasm32")]
mod web;
