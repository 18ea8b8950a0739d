//! Chains such as `a.b[c].d(e)`, and assignments.

use rhai::{ASTFlags, Expr};

use super::Survey;
use super::atoms::Atom;
use super::expressions::name_of;
use super::library::{Called, Form};
use super::paths::Content;
use super::values::Value;
use crate::automaton::{DIRECTIONS, Node};

/// One link of a chain, with its arguments worked out.
enum Link<'a> {
    Property(&'a str),
    Index(Value),
    Method(&'a str, Vec<Value>),
    /// Before a link that starts with `?`.
    UnlessUnit,
}

impl Survey {
    pub(super) fn chain(&mut self, chain: &Expr) -> Option<Value> {
        let (root, links) = self.links(chain)?;
        let Some(name) = name_of(root) else {
            let value = self.expr(root)?;
            return Some(self.follow_links(&value, &links, false)?.result);
        };
        let (value, place) = (self.variable(name)?, self.place_of(name));
        let is_constant = place
            .is_none_or(|place| matches!(self.path.variables[place].content, Content::Constant(_)));
        let locked = self.locked.len();
        self.locked.extend(place);
        let called = self.follow_links(&value, &links, is_constant);
        self.locked.truncate(locked);
        let Called { result, changed } = called?;
        if let Some(changed) = changed {
            self.write(place?, changed)?;
        }
        Some(result)
    }

    /// `target = value`, or `target operator= value`
    pub(super) fn assign(
        &mut self,
        target: &Expr,
        operator: Option<&str>,
        value: &Value,
    ) -> Option<()> {
        let (root, links) = match target {
            Expr::Dot(..) | Expr::Index(..) => self.links(target)?,
            _ => (target, Vec::new()),
        };
        let place = self.place_of(name_of(root)?)?;
        let new = self.assigned(&self.read(place)?, &links, operator, value)?;
        self.write(place, new)
    }

    /// Rhai works out all arguments before it reads the start of the chain.
    fn links<'a>(&mut self, chain: &'a Expr) -> Option<(&'a Expr, Vec<Link<'a>>)> {
        let (Expr::Dot(parts, ..) | Expr::Index(parts, ..)) = chain else { return None };
        let (root, mut links, mut rest) = (&parts.lhs, Vec::new(), Some(chain));
        // Rhai nests a chain to the right, so a link's left side belongs to the link before it.
        while let Some(link @ (Expr::Dot(parts, flags, _) | Expr::Index(parts, flags, _))) = rest {
            let operand;
            (operand, rest) = match &parts.rhs {
                Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                    (&next.lhs, Some(&parts.rhs))
                }
                last => (last, None),
            };
            links.extend(flags.contains(ASTFlags::NEGATED).then_some(Link::UnlessUnit));
            links.push(match (link, operand) {
                (Expr::Index(..), index) => Link::Index(self.expr(index)?),
                (_, Expr::Property(property, _)) => Link::Property(&property.2),
                (_, Expr::MethodCall(call, _)) => Link::Method(&call.name, self.exprs(&call.args)?),
                _ => return None,
            });
        }
        Some((root, links))
    }

    fn follow_links(&mut self, value: &Value, links: &[Link], is_constant: bool) -> Option<Called> {
        let Some((link, rest)) = links.split_first() else {
            return Some(Called::giving(value.clone()));
        };
        let value =
            &if matches!(link, Link::UnlessUnit) { value.clone() } else { self.given(value)? };
        match link {
            Link::UnlessUnit => {
                let is_unit = self.is_unit(value)?;
                let go_on = |survey: &mut Self| {
                    let called = survey.follow_links(value, rest, is_constant)?;
                    called.changed.is_none().then_some(called.result)
                };
                self.branch(is_unit, |_| Some(Value::UNIT), go_on).map(Called::giving)
            }
            Link::Method(name, arguments) => {
                let operands: Vec<_> = [value].into_iter().chain(arguments).cloned().collect();
                let Called { result, changed } = self.call_method(name, &operands, is_constant)?;
                Some(Called { result: self.follow_links(&result, rest, false)?.result, changed })
            }
            Link::Property(_) | Link::Index(_) => {
                let part = self.part(value, link)?;
                let Called { result, changed } = self.follow_links(&part, rest, is_constant)?;
                let changed = match changed {
                    Some(part) => {
                        let key = self.key(value, link)?;
                        Some(self.with_part(value, key, |_, _| Some(part.clone()))?)
                    }
                    None => None,
                };
                Some(Called { result, changed })
            }
        }
    }

    /// `old` after an assignment to the part of it that the links lead to.
    fn assigned(
        &mut self,
        old: &Value,
        links: &[Link],
        operator: Option<&str>,
        value: &Value,
    ) -> Option<Value> {
        let Some((link, rest)) = links.split_first() else {
            return match operator {
                Some(operator) => self.update(operator, [old.clone(), value.clone()]),
                None => Some(value.clone()),
            };
        };
        let old = &self.given(old)?;
        let key = self.key(old, link)?;
        if let Value::Map(map) = old
            && (operator.is_some() || !rest.is_empty())
        {
            self.require_key(map, key)?;
        }
        self.with_part(old, key, |survey, item| survey.assigned(item, rest, operator, value))
    }

    fn with_part(
        &mut self,
        value: &Value,
        key: Node,
        change: impl FnMut(&mut Self, &Value) -> Option<Value>,
    ) -> Option<Value> {
        match value {
            Value::List(list) => self.with_item(list, key, change),
            Value::Map(map) => self.with_entry(map, key, change),
            _ => None,
        }
    }

    /// What a link asks a list, a map or `around` for.
    fn key(&mut self, value: &Value, link: &Link) -> Option<Node> {
        match (value, link) {
            (Value::List(_) | Value::Map(_) | Value::Around, Link::Index(index)) => {
                self.plain(index)
            }
            (Value::Map(_) | Value::Around, Link::Property(name)) => {
                Some(self.atoms.leaf(Atom::Text((*name).into())))
            }
            _ => None,
        }
    }

    fn part(&mut self, value: &Value, link: &Link) -> Option<Value> {
        match (value, link) {
            (Value::List(list) | Value::Letters(list), Link::Property("len")) => {
                self.length(list).map(Value::Plain)
            }
            (Value::List(list) | Value::Letters(list), Link::Property("is_empty")) => {
                let (length, zero) = (self.length(list)?, self.atoms.int(0));
                self.is_leaf(length, zero).map(Value::Plain)
            }
            (Value::List(list), _) => {
                self.key(value, link).and_then(|index| self.item(list, index))
            }
            (Value::Letters(letters), Link::Index(index)) => {
                self.plain(index).and_then(|index| self.item(letters, index))
            }
            (Value::Map(map), Link::Index(key)) => {
                self.key_for(map, key).and_then(|key| self.entry(map, key))
            }
            (Value::Map(map), _) => self.key(value, link).and_then(|key| self.entry(map, key)),
            (Value::Around, _) => {
                let key = self.key(value, link)?;
                self.select(key, Self::around)
            }
            (Value::Real(_), Link::Property(name @ ("floor" | "ceiling" | "round"))) => {
                self.calculate(name, std::slice::from_ref(value))?
            }
            (_, Link::Property(name)) => {
                Some(self.ask_rhai(Form::Property(name), std::slice::from_ref(value))?.result)
            }
            (_, Link::Index(index)) => {
                Some(self.ask_rhai(Form::Index, &[value.clone(), index.clone()])?.result)
            }
            _ => None,
        }
    }

    /// `around[name]`
    fn around(&mut self, name: Node) -> Option<Value> {
        if let Some(state) = self.states.iter().position(|state| *state == name) {
            return self.count(state).map(Value::Plain);
        }
        let name = self.atoms.as_text(name)?;
        if name == "total" {
            let empty = self.count(0)?;
            let rest = |leaf| self.atoms.as_int(leaf).map_or(leaf, |n| self.atoms.int(8 - n));
            return self.forest.map(empty, rest).map(Value::Plain);
        }
        let direction = DIRECTIONS.iter().position(|(direction, ..)| name == *direction)?;
        self.reads.any_direction = true;
        Some(Value::Plain(self.forest.neighbour(direction, &self.states)))
    }

    fn count(&mut self, state: usize) -> Option<Node> {
        if let Some(count) = self.counts.get(&state) {
            return Some(*count);
        }
        self.reads.counts.insert(state as u8);
        let numbers: Vec<_> = (0..=8).map(|n| self.atoms.int(n)).collect();
        // Entry `n` gives `n` plus the count among the directions that are done.
        let mut later = numbers;
        for direction in (0..DIRECTIONS.len()).rev() {
            self.forest.spend(direction * self.states.len() / 4)?;
            let fork = |pair: &[Node]| {
                let child = |other| pair[usize::from(other == state)];
                self.forest
                    .neighbour(direction, &(0..self.states.len()).map(child).collect::<Vec<_>>())
            };
            later = later.windows(2).map(fork).collect();
        }
        self.counts.insert(state, later[0]);
        Some(later[0])
    }
}
