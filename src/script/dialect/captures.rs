//! Lets closures use the game and its things while a method runs on them.

use std::collections::BTreeSet;

use rhai::{
    AST, ASTNode, Dynamic, EvalAltResult, EvalContext, Expr, ImmutableString, Module, Position,
    Stmt,
};

use crate::script::error::Outcome;
use crate::script::{handles, limits};

/// The variables that a file's closures capture.
///
/// Rhai locks a captured variable while a method runs on it, so `game.list.filter(|e| game…)`
/// would be a "data race". A handle needs no lock: a copy of it is the same game or thing.
pub(crate) struct Captures {
    names: BTreeSet<ImmutableString>,
    /// These must stay shared with their closures, whatever they hold.
    assigned: BTreeSet<ImmutableString>,
}

impl Captures {
    pub fn of(ast: &AST) -> Self {
        let mut captures = Self { names: BTreeSet::new(), assigned: BTreeSet::new() };
        ast.walk(&mut |path| {
            match path.last() {
                Some(ASTNode::Stmt(Stmt::Share(names))) => {
                    captures.names.extend(names.iter().map(|(variable, _)| variable.name.clone()));
                }
                Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => {
                    if let Expr::Variable(variable, ..) = &assignment.1.lhs {
                        captures.assigned.insert(variable.1.clone());
                    }
                }
                _ => {}
            }
            true
        });
        captures
    }

    pub fn is_needed(&self) -> bool {
        !self.names.is_empty()
    }

    /// The value of a captured variable, where Rhai is not to look it up itself.
    pub fn resolve(
        &self,
        name: &str,
        context: &EvalContext,
        constants: &Module,
    ) -> Outcome<Option<Dynamic>> {
        if !self.names.iter().any(|captured| captured == name) {
            return Ok(None);
        }
        match context.scope().get(name) {
            // Asking a locked variable anything else would panic.
            Some(value) if value.read_lock::<Dynamic>().is_none() => {
                Err(EvalAltResult::ErrorDataRace(String::new(), Position::NONE).into())
            }
            Some(value) if handles::is_handle(value) && !self.assigned.contains(name) => {
                Ok(Some(value.flatten_clone()))
            }
            Some(value) => limits::nesting::touch(value).map(|()| None),
            None => Ok(constants.get_var(name)),
        }
    }
}
