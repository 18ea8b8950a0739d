//! A classroom sandbox for cellular automata.
//!
//! The product's interface is its command line, its script functions and its files. The Rust
//! modules are visible for the program and its tests only, and may change in any release.
//! `docs/architecture.md` is the map: each module uses only those listed before it.

#[doc(hidden)]
pub mod base;

#[doc(hidden)]
pub mod automaton;

#[doc(hidden)]
pub mod pattern;

#[doc(hidden)]
pub mod game;

#[doc(hidden)]
pub mod workspace;

#[doc(hidden)]
pub mod analysis;

#[doc(hidden)]
pub mod script;

#[doc(hidden)]
pub mod check;

#[doc(hidden)]
pub mod mode;

#[doc(hidden)]
pub mod sandbox;

#[doc(hidden)]
pub mod lesson;

#[doc(hidden)]
pub mod classroom;

#[doc(hidden)]
pub mod assistant;

#[doc(hidden)]
pub mod service;

#[doc(hidden)]
pub mod live;

#[doc(hidden)]
pub mod ui;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;

#[cfg(target_arch = "wasm32")]
mod web;
