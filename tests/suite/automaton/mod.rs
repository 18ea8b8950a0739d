//! Tables, kernels and tiles, mostly by comparison with a plain stepper.

mod engines;
mod oracle;
mod table;
mod universe;
