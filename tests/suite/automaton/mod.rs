//! Tables, kernels and tiles, mostly by comparison with a plain stepper.

mod circuits;
mod engines;
mod oracle;
mod random_calls;
mod random_rules;
mod rules;
mod scripts;
mod table;
mod universe;
