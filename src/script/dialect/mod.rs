//! Rhai as scripts here get it. Only this folder uses Rhai's internals, and `assumptions.rs` has a
//! test for each thing that it relies on.

#[cfg(test)]
mod assumptions;
mod callbacks;
mod captures;
mod comparison;
mod engine;
mod instrument;
mod intrinsics;
mod library;
mod links;
mod numbers;
mod parser;

pub(crate) use engine::{
    built_in, constant_so_far, engine, library, on_closure, on_variable, register,
    register_with_context,
};
pub(crate) use instrument::alias;
pub(crate) use intrinsics::watching_indices;
pub(crate) use parser::{Compiled, free_variables, is_identifier};
