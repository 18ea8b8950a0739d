//! Finds the links of chains such as `game.rows[y].len()` that need less than their whole value.
//!
//! Rhai tells a getter its position and nothing of what follows it. So each file keeps a table of
//! positions, in which the getters of the game and its things look up what their value is for.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt};

use crate::script::running::Purpose;

/// The methods that work on a list where it lies in the game, with their numbers of arguments.
const IN_PLACE: [(&str, usize); 4] = [("len", 0), ("is_empty", 0), ("push", 1), ("pop", 0)];

/// What the links of a script are for, by the position that their getters get. Plain calls
/// of the functions in `aliased` go to other files.
pub fn purposes(ast: &AST, aliased: &BTreeSet<(String, usize)>) -> BTreeMap<Position, Purpose> {
    let is_built_in = |name: &str| ast.iter_functions().all(|function| function.name != name);
    let works_in_place = |link: Link| match link.step {
        _ if link.is_index() => true,
        // With more behind it, Rhai may try to assign the length back.
        Expr::Property(property, _) => {
            link.rest.is_none() && matches!(property.2.as_str(), "len" | "is_empty")
        }
        Expr::MethodCall(call, _) => {
            IN_PLACE.contains(&(&call.name, call.args.len())) && is_built_in(&call.name)
        }
        _ => false,
    };
    let has_len = is_built_in("len") && !aliased.contains(&("len".to_owned(), 1));
    let is_len = |call: &FnCallExpr| has_len && call.name == "len" && call.args.len() == 1;
    let mut purposes = BTreeMap::new();
    let mut note = |link: Link, purpose| {
        // Rhai's lines and columns end at 65,535, where many links would share one position.
        let is_exact = |number: Option<usize>| number.is_some_and(|it| it < u16::MAX.into());
        if let Some(at) = link.getter().filter(|at| is_exact(at.line()) && is_exact(at.position()))
        {
            purposes.insert(at, purpose);
        }
    };
    ast.walk(&mut |path| {
        match path.last() {
            Some(ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)))
                if is_len(call) =>
            {
                Link::last(&call.args[0]).into_iter().for_each(|link| note(link, Purpose::InPlace));
            }
            Some(ASTNode::Expr(Expr::Coalesce(parts, _))) => {
                let tried = parts.iter().rev().skip(1).filter_map(Link::last);
                tried.for_each(|link| note(link, Purpose::Optional));
            }
            Some(ASTNode::Expr(expr)) => {
                if let Some(link) = Link::first(expr)
                    && link.next().is_some_and(works_in_place)
                {
                    note(link, Purpose::InPlace);
                }
            }
            _ => {}
        }
        true
    });
    purposes
}

/// One `.name`, `.name(…)` or `[index]` of a chain.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    node: &'a Expr,
    /// The property, the method call or the index.
    pub step: &'a Expr,
    rest: Option<&'a Expr>,
}

impl<'a> Link<'a> {
    /// Rhai nests a chain to the right, so the left side of the next node belongs to this link.
    fn first(node: &'a Expr) -> Option<Self> {
        let (Expr::Dot(parts, flags, _) | Expr::Index(parts, flags, _)) = node else { return None };
        Some(match &parts.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                Self { node, step: &next.lhs, rest: Some(&parts.rhs) }
            }
            step => Self { node, step, rest: None },
        })
    }

    pub fn last(chain: &'a Expr) -> Option<Self> {
        std::iter::successors(Self::first(chain), Self::next).last()
    }

    fn next(&self) -> Option<Self> {
        Self::first(self.rest?)
    }

    fn is_index(&self) -> bool {
        matches!(self.node, Expr::Index(..))
    }

    /// The position that Rhai gives the getter or indexer. A method call has neither.
    pub fn getter(&self) -> Option<Position> {
        match self.step {
            _ if self.is_index() => Some(self.node.position()),
            Expr::Property(_, position) => Some(*position),
            _ => None,
        }
    }
}
