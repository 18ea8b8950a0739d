//! Runs Rhai: the only module that imports it.

mod api;
pub mod checking;
mod engine;
mod explain;
mod file;
mod files;
mod handles;
mod hooks;
mod printing;
mod problem;
mod program;
pub mod reference;
mod rule;
pub mod tokens;
mod values;
mod watchdog;

pub use files::Source;
pub use hooks::{HOOKS, Hook};
pub use printing::Printed;
pub use problem::{Fix, Problem, Severity};
pub use program::{Program, Stage, letters_of};
pub use rule::ScriptRule;

/// What host functions and calls into scripts give.
type Outcome<T = rhai::Dynamic> = Result<T, Box<rhai::EvalAltResult>>;
