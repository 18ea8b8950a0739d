//! Runs Rhai: the only module that imports it.

mod api;
pub mod checking;
mod console;
mod engine;
mod explain;
mod fault;
mod file;
mod files;
mod handles;
mod hooks;
mod printing;
mod program;
pub mod reference;
mod review;
mod rule;
mod taps;
pub mod tokens;
pub mod trace;
mod values;
mod watchdog;
mod why;

pub use console::{Reply, console};
pub use hooks::{HOOKS, Hook};
pub use printing::Printed;
pub use program::{Program, Stage, letters_of};
pub use review::review;
pub use rule::ScriptRule;
pub use why::{Why, WhyLine, why};

/// What host functions and calls into scripts give.
type Outcome<T = rhai::Dynamic> = Result<T, Box<rhai::EvalAltResult>>;
