//! The state of a game and what it shows, as plain data.
