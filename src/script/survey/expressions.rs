//! Expressions, apart from calls and chains.

use std::collections::BTreeMap;

use rhai::{CustomExpr, Expr, ImmutableString, Stmt};

use super::Survey;
use super::atoms::{FALSE, TRUE, UNIT};
use super::calls::{Closure, THIS};
use super::library::Form;
use super::values::Value;
use crate::automaton::Node;
use crate::script::taps::{self, Meaning};

impl Survey {
    pub(super) fn expr(&mut self, expr: &Expr) -> Option<Value> {
        self.nested(|survey| survey.evaluate(expr))
    }

    pub(super) fn exprs(&mut self, exprs: &[Expr]) -> Option<Vec<Value>> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn evaluate(&mut self, expr: &Expr) -> Option<Value> {
        match expr {
            Expr::DynamicConstant(..)
            | Expr::BoolConstant(..)
            | Expr::IntegerConstant(..)
            | Expr::FloatConstant(..)
            | Expr::CharConstant(..)
            | Expr::StringConstant(..)
            | Expr::Unit(_) => self.value_of(&expr.get_literal_value(None)?),
            Expr::InterpolatedString(parts, _) => {
                let mut text = self.value_of(&"".into())?;
                for part in parts {
                    let mut part = self.expr(part)?;
                    if !self.is_text(&part) {
                        part = self.ask_rhai(Form::Interpolation, &[part])?.result;
                    }
                    text = self.join_texts(&text, &part)?;
                }
                Some(text)
            }
            Expr::Array(items, _) => Value::list(self.exprs(items)?),
            Expr::Map(parts, _) => {
                let mut entries = BTreeMap::new();
                for (key, item) in &parts.0 {
                    entries.insert(key.name.clone(), (TRUE, self.expr(item)?));
                }
                Value::map(entries)
            }
            Expr::Variable(..) | Expr::ThisPtr(_) => self.variable(name_of(expr)?),
            Expr::Stmt(block) => match block.statements() {
                [Stmt::Share(_), Stmt::Expr(curried)] => self.closure(curried),
                statements => self.block(statements),
            },
            Expr::FnCall(call, _) => self.call(call),
            Expr::Dot(..) | Expr::Index(..) => self.chain(expr),
            Expr::And(parts, _) => self.until(FALSE, parts),
            Expr::Or(parts, _) => self.until(TRUE, parts),
            Expr::Coalesce(parts, _) => self.first_given(parts),
            Expr::Custom(tap, _) => self.tap(tap),
            _ => None,
        }
    }

    pub(super) fn variable(&self, name: &str) -> Option<Value> {
        match self.place_of(name) {
            Some(place) => self.read(place),
            None => self
                .constants
                .get(name)
                .cloned()
                .or_else(|| self.functions.only_one_named(name).map(|_| Closure::named(name))),
        }
    }

    /// `&&` or `||`: tests the parts until one gives `decisive`.
    fn until(&mut self, decisive: Node, parts: &[Expr]) -> Option<Value> {
        let (first, rest) = parts.split_first()?;
        let condition = self.test(first)?;
        if rest.is_empty() {
            return Some(Value::Plain(condition));
        }
        let is_decided = if decisive == TRUE { condition } else { self.not(condition)? };
        self.branch(
            is_decided,
            |_| Some(Value::Plain(decisive)),
            |survey| survey.until(decisive, rest),
        )
    }

    /// `??`
    fn first_given(&mut self, parts: &[Expr]) -> Option<Value> {
        let (first, rest) = parts.split_first()?;
        let value = self.expr(first)?;
        if rest.is_empty() {
            return Some(value);
        }
        let is_unit = self.is_unit(&value)?;
        let given = |survey: &mut Self| match value {
            // What is left may then be a number throughout.
            Value::Plain(node) => survey
                .forest
                .map(node, |leaf| if leaf == UNIT { super::MISSING } else { leaf })
                .map(Value::Plain),
            _ => Some(value.as_slot().1),
        };
        self.branch(is_unit, |survey| survey.first_given(rest), given)
    }

    pub(super) fn is_unit(&mut self, value: &Value) -> Option<Node> {
        match value {
            Value::Plain(node) => self.is_leaf(*node, UNIT),
            Value::Maybe(slot) if !matches!(slot.1, Value::Unknown) => self.not(slot.0),
            Value::Maybe(_) | Value::Unknown => None,
            _ => Some(FALSE),
        }
    }

    fn tap(&mut self, tap: &CustomExpr) -> Option<Value> {
        match (taps::meaning(tap)?, &tap.inputs[..]) {
            (Meaning::Body(body), _) => self.expr(&body.block),
            (Meaning::Comparison(operator), [left, right]) => {
                let operands = [self.expr(left)?, self.expr(right)?];
                self.operate(operator, operands)
            }
            (Meaning::Watching, [inner]) => self.expr(inner),
            (Meaning::Watching, []) => Some(Value::UNIT),
            _ => None,
        }
    }
}

/// The name of a variable or of `this`, unless it has a module's before it.
pub fn name_of(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Variable(variable, ..) if variable.2.is_empty() => {
            Some(ImmutableString::as_str(&variable.1))
        }
        Expr::ThisPtr(_) => Some(THIS),
        _ => None,
    }
}
