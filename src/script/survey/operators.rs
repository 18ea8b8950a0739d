//! Operators. The commonest cases are done here, and the rest by Rhai.

use super::Survey;
use super::atoms::{Atom, UNIT};
use super::library::Form;
use super::values::Value;
use crate::automaton::Node;

impl Survey {
    /// `left operator right`
    pub(super) fn operate(&mut self, operator: &str, operands: [Value; 2]) -> Option<Value> {
        if let Some(equal) = self.equal_here(operator, &operands) {
            let equal = equal?;
            return if operator == "==" { Some(equal) } else { self.not(equal) }.map(Value::Plain);
        }
        let operands = [self.given(&operands[0])?, self.given(&operands[1])?];
        self.operate_here(operator, &operands)
            .unwrap_or_else(|| Some(self.ask_rhai(Form::Between(operator), &operands)?.result))
    }

    /// What `old operator= new` leaves.
    pub(super) fn update(&mut self, operator: &str, operands: [Value; 2]) -> Option<Value> {
        let operands = [self.given(&operands[0])?, self.given(&operands[1])?];
        match (operator, &operands) {
            ("+", [Value::List(list), item])
                if !matches!(item, Value::List(_) | Value::Unknown) =>
            {
                self.push(list, item)
            }
            _ => self.operate_here(operator, &operands).unwrap_or_else(|| {
                let called = self.ask_rhai(Form::Update(operator), &operands)?;
                called.changed.or(operands.into_iter().next())
            }),
        }
    }

    /// For `==` and `!=`, where the two are equal. The outer `None` means that this is not the way.
    fn equal_here(&mut self, operator: &str, operands: &[Value; 2]) -> Option<Option<Node>> {
        matches!(operator, "==" | "!=").then_some(())?;
        let are_texts = operands.iter().all(|operand| self.is_text(operand));
        Some(match operands {
            [value, Value::Plain(UNIT)] | [Value::Plain(UNIT), value] => self.is_unit(value),
            [Value::Plain(left), Value::Plain(right)] if are_texts => {
                self.equal_leaves([*left, *right])
            }
            [Value::Letters(letters), Value::Plain(text)]
            | [Value::Plain(text), Value::Letters(letters)]
                if are_texts =>
            {
                self.equal_texts(letters, *text)
            }
            [Value::List(left), Value::List(right)]
            | [Value::Letters(left), Value::Letters(right)]
                if operands.iter().any(Value::differs) =>
            {
                let lists = [left, right].map(|list| Value::List(list.clone()));
                self.call_written_out("list_equals", &lists)?
                    .and_then(|called| self.condition(&called.result))
            }
            _ => return None,
        })
    }

    /// `operator operand`
    pub(super) fn operate_on_one(&mut self, operator: &str, operand: Value) -> Option<Value> {
        match (operator, &operand) {
            ("!", _) => {
                let condition = self.condition(&operand)?;
                self.not(condition).map(Value::Plain)
            }
            ("-", Value::Wide(_)) => {
                let zero = Value::Plain(self.atoms.int(0));
                self.operate("-", [zero, operand])
            }
            _ => {
                let operands = [operand];
                self.calculate(operator, &operands).unwrap_or_else(|| {
                    Some(self.ask_rhai(Form::Before(operator), &operands)?.result)
                })
            }
        }
    }

    /// The outer `None` leaves it to Rhai.
    fn operate_here(&mut self, operator: &str, operands: &[Value; 2]) -> Option<Option<Value>> {
        let is_written_plainly = |atom: &Atom| matches!(atom, Atom::Int(_) | Atom::Char(_));
        match (operator, operands) {
            ("+", [Value::List(list), Value::List(more)]) => Some(self.append(list, more)),
            ("+", [text, more]) if self.is_text(text) && self.is_text(more) => {
                Some(self.join_texts(text, more))
            }
            ("+", [text, more])
                if self.is_text(text) && self.is_always(more, is_written_plainly) =>
            {
                let more = self.ask_rhai(Form::Interpolation, std::slice::from_ref(more));
                Some(more.and_then(|more| self.join_texts(text, &more.result)))
            }
            _ => self.calculate(operator, operands),
        }
    }
}
