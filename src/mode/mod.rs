//! Modes and running games.
