//! The ways through a function: where they part, and where they meet again.

use rhai::ImmutableString;

use super::Survey;
use super::atoms::{FALSE, TRUE};
use super::values::Value;
use crate::automaton::Node;
use crate::script::watchdog;

/// Of expressions, statements and conditions inside each other, across calls.
const DEEPEST_NESTING: usize = 400;

/// Some neighbourhoods that have come to the same place in the script.
#[derive(Clone)]
pub struct Path {
    /// Which they are, of those that entered the innermost branch, loop or function.
    pub guard: Node,
    /// Of all calls in progress, the innermost last.
    pub variables: Vec<Variable>,
}

#[derive(Clone)]
pub struct Variable {
    pub name: ImmutableString,
    /// Tells it from the variables that had its place before.
    pub number: usize,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Variable(Value),
    Constant(Value),
    /// A closure's name for the variable at this place.
    Captured(usize),
}

/// Who got into a branch or a loop.
#[derive(Clone, Copy)]
pub struct Gate {
    guard: Node,
    condition: Node,
    /// The condition's leaf for them.
    side: Node,
}

/// A path that has left a loop or a function early, with its result.
pub type Exit = (Path, Value);

impl Path {
    pub fn new() -> Self {
        Self { guard: TRUE, variables: Vec::new() }
    }
}

impl Variable {
    /// Whether the two hold the same at a glance.
    pub fn is(&self, other: &Self) -> bool {
        match (&self.content, &other.content) {
            (Content::Variable(own), Content::Variable(other)) => own.is(other),
            _ => true,
        }
    }
}

impl Survey {
    /// Visits one piece of the script.
    pub(super) fn nested(
        &mut self,
        work: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        self.forest
            .spend(4)
            .filter(|()| self.nesting < DEEPEST_NESTING && !self.atoms.are_too_many())?;
        self.nesting += 1;
        let result = watchdog::with_room(|| work(self));
        self.nesting -= 1;
        result
    }

    /// Lets the neighbourhoods drop out for which a condition is false.
    pub(super) fn require(&mut self, condition: Node) -> Option<()> {
        self.path.guard = self.choose_leaves(condition, self.path.guard, FALSE)?;
        (self.path.guard != FALSE).then_some(())
    }

    /// A copy of the path with only the neighbourhoods for which a condition is false.
    pub(super) fn split_off(&mut self, condition: Node) -> Option<Path> {
        let guard = self.choose_leaves(condition, FALSE, self.path.guard)?;
        self.forest.spend(self.path.variables.len())?;
        (guard != FALSE).then(|| Path { guard, ..self.path.clone() })
    }

    /// Goes both ways, each with its part of the neighbourhoods.
    pub(super) fn branch(
        &mut self,
        condition: Node,
        yes: impl FnOnce(&mut Self) -> Option<Value>,
        no: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        match condition {
            TRUE => return self.nested(yes),
            FALSE => return self.nested(no),
            _ => self.forest.spend(self.path.variables.len())?,
        }
        let (outer, other) = (self.path.guard, self.path.clone());
        let first = self.within(condition, TRUE, yes).map(|value| self.leave(value));
        self.path = other;
        let second = self.within(condition, FALSE, no).map(|value| self.leave(value));
        let [yes, no] =
            [&first, &second].map(|exit| exit.as_ref().map_or(FALSE, |(path, _)| path.guard));
        let value = match (first, second) {
            (Some(first), Some(second)) => self.merge(condition, first, second),
            (first, second) => self.resume(first.or(second)?),
        };
        self.path.guard = self.choose_leaves(condition, yes, no)?;
        self.require(outer).map(|()| value)
    }

    /// Runs `work` for the neighbourhoods that have this side of a condition, with a new guard.
    /// Most code lets all go on, and so conditions are only combined when a path leaves early.
    pub(super) fn within(
        &mut self,
        condition: Node,
        side: Node,
        work: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        let guard = std::mem::replace(&mut self.path.guard, TRUE);
        self.frame.gates.push(Gate { guard, condition, side });
        let result = self.nested(work);
        self.frame.gates.pop();
        result
    }

    /// Ends the path here, to go on where the function's first `gates` were open.
    pub(super) fn leave_through(&mut self, gates: usize, value: Value) -> Option<Exit> {
        for place in (gates..self.frame.gates.len()).rev() {
            let Gate { guard, condition, side } = self.frame.gates[place];
            let passes = if side == TRUE { condition } else { self.not(condition)? };
            self.require(passes)?;
            self.require(guard)?;
        }
        Some(self.leave(value))
    }

    /// Ends the path here, to go on somewhere else.
    pub(super) fn leave(&mut self, value: Value) -> Exit {
        (std::mem::replace(&mut self.path, Path::new()), value)
    }

    fn resume(&mut self, (path, value): Exit) -> Value {
        self.path = path;
        value
    }

    /// Goes on with all of these paths as one, which has the first `variables` of theirs.
    pub(super) fn join(&mut self, mut exits: Vec<Exit>, variables: usize) -> Option<Value> {
        exits.iter_mut().for_each(|(path, _)| path.variables.truncate(variables));
        let mut value = self.resume(exits.pop()?);
        while let Some(exit) = exits.pop() {
            let (condition, rest) = (exit.0.guard, self.leave(value));
            let guard = self.choose_leaves(condition, TRUE, rest.0.guard)?;
            value = self.merge(condition, exit, rest);
            self.path.guard = guard;
        }
        Some(value)
    }

    /// Sets the path's variables, but not its guard.
    fn merge(&mut self, condition: Node, (mut path, yes): Exit, (other, no): Exit) -> Value {
        for (variable, other) in path.variables.iter_mut().zip(&other.variables) {
            if let (
                Content::Variable(yes) | Content::Constant(yes),
                Content::Variable(no) | Content::Constant(no),
            ) = (&mut variable.content, &other.content)
            {
                *yes = self.choose(condition, yes, no);
            }
        }
        self.path = path;
        self.choose(condition, &yes, &no)
    }

    pub(super) fn declare(&mut self, name: &ImmutableString, content: Content) {
        self.variables_made += 1;
        let variable = Variable { name: name.clone(), number: self.variables_made, content };
        self.path.variables.push(variable);
    }

    /// Where the variable is that a name means in the running function.
    pub(super) fn place_of(&self, name: &str) -> Option<usize> {
        let own = &self.path.variables[self.frame.first_variable..];
        let place = own.iter().rposition(|variable| variable.name == name)?;
        match own[place].content {
            Content::Captured(place) => Some(place),
            _ => Some(self.frame.first_variable + place),
        }
    }

    pub(super) fn read(&self, place: usize) -> Option<Value> {
        match &self.path.variables[place].content {
            Content::Variable(value) | Content::Constant(value) => Some(value.clone()),
            Content::Captured(_) => None,
        }
    }

    pub(super) fn write(&mut self, place: usize, value: Value) -> Option<()> {
        let Content::Variable(old) = &mut self.path.variables[place].content else { return None };
        *old = value;
        Some(())
    }
}
