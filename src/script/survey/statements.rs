//! Blocks, conditions and loops.

use std::mem::{replace, take};

use rhai::{ASTFlags, Expr, FlowControl, Ident, Stmt, SwitchCasesCollection};

use super::Survey;
use super::atoms::{Atom, FALSE, MISSING, TRUE, truth};
use super::expressions::name_of;
use super::library::Form;
use super::paths::{Content, Exit};
use super::values::Value;
use crate::automaton::Node;

/// What is still in a loop after so many rounds is left to Rhai, and so to the watchdog.
const MOST_ROUNDS: usize = 2_000;

const MOST_KEYS: usize = 16;

/// The paths that have left the running loop or its present round.
#[derive(Default)]
pub struct Loop {
    breaks: Vec<Exit>,
    continues: Vec<Exit>,
    /// How many gates are open where the loop and the round begin.
    loop_gates: usize,
    round_gates: usize,
    rounds: usize,
}

impl Survey {
    pub(super) fn block(&mut self, statements: &[Stmt]) -> Option<Value> {
        let (variables, mut value) = (self.path.variables.len(), Value::UNIT);
        for statement in statements {
            value = self.nested(|survey| survey.statement(statement))?;
        }
        self.path.variables.truncate(variables);
        Some(value)
    }

    fn statement(&mut self, statement: &Stmt) -> Option<Value> {
        match statement {
            Stmt::Noop(_) => Some(Value::UNIT),
            Stmt::Expr(expr) => self.expr(expr),
            Stmt::FnCall(call, _) => self.call(call),
            Stmt::Block(block) => self.block(block.statements()),
            // Where it fails, Rhai is asked, and runs the `catch`.
            Stmt::TryCatch(flow, _) => self.block(flow.body.statements()),
            Stmt::Var(parts, flags, _) => {
                let value = self.expr(&parts.1)?;
                let is_constant = flags.contains(ASTFlags::CONSTANT);
                let content = if is_constant { Content::Constant } else { Content::Variable };
                self.declare(&parts.0.name, content(value));
                Some(Value::UNIT)
            }
            Stmt::Assignment(parts) => {
                let operator = parts.0.get_op_assignment_info().map(|info| info.5);
                let assign = |survey: &mut Self| {
                    let value = survey.expr(&parts.1.rhs)?;
                    survey.assign(&parts.1.lhs, operator, &value).map(|()| Value::UNIT)
                };
                match self.key_variable(&parts.1.lhs) {
                    Some((place, key)) => {
                        let keys: Vec<_> =
                            self.leaves(key).filter(|leaf| *leaf != MISSING).collect();
                        self.for_each_value(place, key, &keys, &assign)
                    }
                    None => assign(self),
                }
            }
            Stmt::If(flow, _) => {
                let condition = self.test(&flow.expr)?;
                self.branch(
                    condition,
                    |survey| survey.block(flow.body.statements()),
                    |survey| survey.block(flow.branch.statements()),
                )
            }
            Stmt::Switch(parts, _) => self.switch(&parts.0, &parts.1),
            Stmt::While(flow, _) => self.in_loop(|survey| survey.while_rounds(flow)),
            Stmt::Do(flow, flags, _) => self.in_loop(|survey| survey.do_rounds(flow, *flags)),
            Stmt::For(parts, _) => self.for_loop(&parts.0, parts.1.as_ref(), &parts.2),
            Stmt::BreakLoop(result, flags, _) => {
                let (is_break, inner) =
                    (flags.contains(ASTFlags::BREAK), &self.frame.innermost_loop);
                let gates = if is_break { inner.loop_gates } else { inner.round_gates };
                let exit = self.leave_with(result.as_deref(), gates)?;
                let Loop { breaks, continues, .. } = &mut self.frame.innermost_loop;
                if is_break { breaks } else { continues }.push(exit);
                None
            }
            // With the flag, it is a `throw`.
            Stmt::Return(result, flags, _) if !flags.contains(ASTFlags::BREAK) => {
                let exit = self.leave_with(result.as_deref(), 0)?;
                self.frame.returns.push(exit);
                None
            }
            _ => None,
        }
    }

    /// For a target such as `votes[name]`, the place and the value of `name`, if it has few values.
    /// Unless `name` is known, the right side of `votes[name] = votes[name] + 1` reads all votes.
    fn key_variable(&mut self, target: &Expr) -> Option<(usize, Node)> {
        let Expr::Index(parts, ..) = target else { return None };
        let place = self.place_of(name_of(&parts.rhs)?)?;
        let Content::Variable(Value::Plain(key)) = self.path.variables[place].content else {
            return None;
        };
        (self.leaves(key).len() <= MOST_KEYS).then_some((place, key))
    }

    /// Runs `work` once for each leaf that a variable can have, with the variable set to that leaf.
    fn for_each_value(
        &mut self,
        place: usize,
        value: Node,
        leaves: &[Node],
        work: &impl Fn(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        let (leaf, others) = leaves.split_first()?;
        let with_leaf = |survey: &mut Self| {
            survey.write(place, Value::Plain(*leaf))?;
            work(survey)
        };
        if others.is_empty() {
            return with_leaf(self);
        }
        let is_it = self.is_leaf(value, *leaf)?;
        self.branch(is_it, with_leaf, |survey| survey.for_each_value(place, value, others, work))
    }

    pub(super) fn test(&mut self, condition: &Expr) -> Option<Node> {
        let value = self.expr(condition)?;
        self.condition(&value)
    }

    fn leave_with(&mut self, result: Option<&Expr>, gates: usize) -> Option<Exit> {
        let value = result.map_or(Some(Value::UNIT), |result| self.expr(result))?;
        self.leave_through(gates, value)
    }

    /// Runs `rounds`, which ends when no neighbourhood is left in the loop.
    fn in_loop(&mut self, rounds: impl FnOnce(&mut Self) -> Option<()>) -> Option<Value> {
        let (variables, guard) = (self.path.variables.len(), self.path.guard);
        let value = self.within(TRUE, TRUE, |survey| {
            let inner = Loop { loop_gates: survey.frame.gates.len(), ..Loop::default() };
            let outer = replace(&mut survey.frame.innermost_loop, inner);
            rounds(survey);
            let breaks = replace(&mut survey.frame.innermost_loop, outer).breaks;
            survey.join(breaks, variables)
        })?;
        self.require(guard).map(|()| value)
    }

    /// Lets the neighbourhoods leave the loop for which a condition is false.
    fn stay_where(&mut self, condition: Node) -> Option<()> {
        if condition != TRUE {
            let leaving = self.split_off(condition);
            self.frame.innermost_loop.breaks.extend(leaving.map(|path| (path, Value::UNIT)));
        }
        self.require(condition)
    }

    /// Runs the body once. Those that say `continue` are left in the loop's list.
    fn round(&mut self, flow: &FlowControl) -> Option<Exit> {
        self.frame.innermost_loop.rounds += 1;
        self.forest.spend(4).filter(|()| self.frame.innermost_loop.rounds <= MOST_ROUNDS)?;
        self.frame.innermost_loop.round_gates = self.frame.gates.len();
        self.block(flow.body.statements()).map(|_| self.leave(Value::UNIT))
    }

    /// Runs the body once, and goes on with all that stay in the loop.
    fn whole_round(&mut self, flow: &FlowControl) -> Option<()> {
        let (variables, at_end) = (self.path.variables.len(), self.round(flow));
        let mut exits = take(&mut self.frame.innermost_loop.continues);
        exits.extend(at_end);
        self.join(exits, variables).map(drop)
    }

    fn while_rounds(&mut self, flow: &FlowControl) -> Option<()> {
        loop {
            if !flow.expr.is_unit() {
                let condition = self.loop_condition(&flow.expr)?;
                self.stay_where(condition)?;
            }
            self.whole_round(flow)?;
        }
    }

    fn do_rounds(&mut self, flow: &FlowControl, flags: ASTFlags) -> Option<()> {
        let variables = self.path.variables.len();
        loop {
            let at_end = self.round(flow);
            // In Rhai, `continue` starts the next round of this loop without a test.
            let mut exits = take(&mut self.frame.innermost_loop.continues);
            let tested = self.join(at_end.into_iter().collect(), variables).and_then(|_| {
                let condition = self.loop_condition(&flow.expr)?;
                let is_until = flags.contains(ASTFlags::NEGATED);
                let goes_on = if is_until { self.not(condition)? } else { condition };
                self.stay_where(goes_on)
            });
            exits.extend(tested.map(|()| self.leave(Value::UNIT)));
            self.join(exits, variables)?;
        }
    }

    /// A `break` inside a condition is not the loop's own, so it is left to Rhai.
    fn loop_condition(&mut self, condition: &Expr) -> Option<Node> {
        let own = take(&mut self.frame.innermost_loop);
        let condition = self.test(condition);
        self.frame.innermost_loop = own;
        condition
    }

    fn for_loop(
        &mut self,
        item: &Ident,
        counter: Option<&Ident>,
        flow: &FlowControl,
    ) -> Option<Value> {
        let items = self.expr(&flow.expr)?;
        let list = match self.given(&items)? {
            Value::List(list) | Value::Letters(list) | Value::Items(list) => list,
            other => self.ask_rhai(Form::Items, &[other])?.result.into_list()?,
        };
        self.in_loop(|survey| {
            let first = survey.path.variables.len();
            for name in counter.into_iter().chain([item]) {
                survey.declare(&name.name, Content::Variable(Value::UNIT));
            }
            let mut count = survey.atoms.int(0);
            for (is_filled, item) in &list.slots {
                survey.write(first, Value::Plain(count))?;
                survey.write(survey.path.variables.len() - 1, item.clone())?;
                let round = |survey: &mut Self| survey.whole_round(flow).map(|()| Value::UNIT);
                survey.branch(*is_filled, round, |_| Some(Value::UNIT))?;
                if counter.is_some() {
                    count = survey.count_up(count, *is_filled)?;
                }
            }
            survey.stay_where(FALSE)
        })
    }

    fn switch(&mut self, subject: &Expr, cases: &SwitchCasesCollection) -> Option<Value> {
        let subject = self.expr(subject)?;
        let subject = self.pack(&subject)?;
        let fitting = self.fitting_cases(subject, cases)?;
        // A case can come first for one value and second for another.
        let mut tries = Vec::new();
        for leaf in self.leaves(fitting) {
            if let Some(Atom::List(cases)) = self.atoms.get(leaf) {
                tries.extend(cases.iter().copied().enumerate());
            }
        }
        tries.sort_unstable();
        tries.dedup();
        self.try_cases(fitting, &tries, cases)
    }

    /// Each try is a place in the lists of `fitting` and a case that may be there.
    fn try_cases(
        &mut self,
        fitting: Node,
        tries: &[(usize, Node)],
        cases: &SwitchCasesCollection,
    ) -> Option<Value> {
        let Some((&(rank, case), later)) = tries.split_first() else {
            let otherwise = cases.def_case.map(|index| &cases.expressions[index].rhs);
            return otherwise.map_or(Some(Value::UNIT), |result| self.expr(result));
        };
        let fits = self.forest.map(fitting, |leaf| match self.atoms.get(leaf) {
            Some(Atom::List(fitting)) => truth(fitting.get(rank) == Some(&case)),
            _ => FALSE,
        })?;
        let case = &cases.expressions[self.atoms.as_int(case)? as usize];
        let applies = match &case.lhs {
            Expr::BoolConstant(true, _) => fits,
            condition => {
                let test = |survey: &mut Self| survey.test(condition).map(Value::Plain);
                let applies = self.branch(fits, test, |_| Some(Value::Plain(FALSE)))?;
                self.condition(&applies)?
            }
        };
        self.branch(
            applies,
            |survey| survey.expr(&case.rhs),
            |survey| survey.try_cases(fitting, later, cases),
        )
    }
}
