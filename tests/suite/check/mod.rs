//! Checks files and their runner.

mod assertions;
