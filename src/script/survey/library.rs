//! Has Rhai do an operation, once for each combination of plain values that it meets.

use std::rc::Rc;

use rhai::{
    AST, Array, Dynamic, Engine, Expr, Module, Position, Scope, Stmt, SwitchCasesCollection,
};
use rustc_hash::FxHashMap;

use super::Survey;
use super::atoms::{Atom, MISSING};
use super::values::Value;
use crate::automaton::Node;
use crate::script::watchdog::{self, Budget};
use crate::script::{engine, taps};

/// What the operands are called in the little scripts that are written here.
const OPERANDS: [&str; 5] = ["a", "b", "c", "d", "e"];

/// How long Rhai takes to start and for one operation, in a forest's units of work.
const WORK_A_RUN: usize = 100;
const WORK_AN_OPERATION: usize = 4;

/// An operation, by how it is written.
#[derive(Clone, Copy)]
pub enum Form<'a> {
    Before(&'a str),
    Between(&'a str),
    /// An operator and `=`.
    Update(&'a str),
    Function(&'a str),
    Method(&'a str),
    MethodOfConstant(&'a str),
    Property(&'a str),
    Index,
    /// `${…}` in a text.
    Interpolation,
    /// What a `for` loop goes through, as a list.
    Items,
}

/// What came of an operation.
pub struct Called {
    pub result: Value,
    /// The first operand, if it may have changed.
    pub changed: Option<Value>,
}

impl Called {
    pub fn giving(result: Value) -> Self {
        Self { result, changed: None }
    }

    pub fn leaving(changed: Value) -> Self {
        Self { result: Value::UNIT, changed: Some(changed) }
    }
}

pub struct Library {
    engine: Engine,
    scripts: FxHashMap<String, Rc<AST>>,
    /// By the address of their cases.
    switches: FxHashMap<usize, Rc<AST>>,
}

impl Library {
    pub fn new() -> Self {
        Self { engine: engine::new(&[]), scripts: Default::default(), switches: Default::default() }
    }

    fn script(&mut self, form: Form, count: usize) -> Option<Rc<AST>> {
        let operands = |first| Some(OPERANDS.get(first..count)?.join(", "));
        let text = match form {
            Form::Before(operator) => format!("{operator}a"),
            Form::Between(operator) => format!("a {operator} b"),
            Form::Update(operator) => format!("a {operator}= b;"),
            Form::Function(name) => format!("{name}({})", operands(0)?),
            Form::Method(name) | Form::MethodOfConstant(name) => {
                format!("a.{name}({})", operands(1)?)
            }
            Form::Property(name) => format!("a.{name}"),
            Form::Index => "a[b]".to_owned(),
            Form::Interpolation => "`${a}`".to_owned(),
            Form::Items => "let items = []; for item in a { items.push(item); } items".to_owned(),
        };
        if !self.scripts.contains_key(&text) {
            let script = taps::fit(&engine::parse_text(&text).ok()?);
            self.scripts.insert(text.clone(), Rc::new(script));
        }
        self.scripts.get(&text).cloned()
    }

    /// A `switch` on `a` with the same patterns, in which each case adds its number to the list `b`
    /// and then declines. Only Rhai knows which values a pattern takes, and in what order.
    fn switch(&mut self, cases: &SwitchCasesCollection) -> Option<Rc<AST>> {
        let address = std::ptr::from_ref(cases).addr();
        if let Some(script) = self.switches.get(&address) {
            return Some(script.clone());
        }
        let expr = |text: &str| match engine::parse_text(text).ok()?.statements() {
            [Stmt::Expr(expr)] => Some(Expr::clone(expr)),
            _ => None,
        };
        let mut probe = SwitchCasesCollection { def_case: None, ..cases.clone() };
        for (number, case) in probe.expressions.iter_mut().enumerate() {
            case.lhs = expr(&format!("b.push({number}) ?? false"))?;
        }
        let switch = Stmt::Switch(Box::new((expr("a")?, probe)), Position::NONE);
        let script = AST::new([switch, Stmt::Expr(Box::new(expr("b")?))], Module::new());
        Some(self.switches.entry(address).or_insert(Rc::new(script)).clone())
    }

    /// The result and the first operand afterwards, and the operations that it took.
    fn run(
        &self,
        script: &AST,
        operands: Array,
        is_constant: bool,
    ) -> (Option<[Dynamic; 2]>, usize) {
        let mut scope = Scope::new();
        for (name, operand) in OPERANDS.into_iter().zip(operands) {
            let is_constant = is_constant && scope.is_empty();
            scope.push_dynamic(name, if is_constant { operand.into_read_only() } else { operand });
        }
        watchdog::guard(Budget::Rule, || {
            let start = watchdog::mark();
            let result = watchdog::contain(|| self.engine.eval_ast_with_scope(&mut scope, script));
            let cost = watchdog::cost_since(start);
            (result.ok().map(|result| [result, scope.remove("a").unwrap_or_default()]), cost)
        })
    }
}

impl Survey {
    pub(super) fn ask_rhai(&mut self, form: Form, operands: &[Value]) -> Option<Called> {
        let script = self.library.script(form, operands.len())?;
        self.run_script(&script, operands, matches!(form, Form::MethodOfConstant(_)))
    }

    /// For each neighbourhood, the list of the cases whose patterns take its value.
    pub(super) fn fitting_cases(
        &mut self,
        subject: Node,
        cases: &SwitchCasesCollection,
    ) -> Option<Node> {
        let script = self.library.switch(cases)?;
        let operands = [Value::Plain(subject), Value::list(Vec::new())?];
        self.run_on_leaves(&script, &operands, false).map(|(result, _)| result)
    }

    fn run_script(
        &mut self,
        script: &AST,
        operands: &[Value],
        is_constant: bool,
    ) -> Option<Called> {
        let (result, changed) = self.run_on_leaves(script, operands, is_constant)?;
        let changed = match changed {
            Some(changed) => Some(self.unpack(changed)?),
            None => None,
        };
        Some(Called { result: self.unpack(result)?, changed })
    }

    fn run_on_leaves(
        &mut self,
        script: &AST,
        operands: &[Value],
        is_constant: bool,
    ) -> Option<(Node, Option<Node>)> {
        let operands =
            operands.iter().map(|operand| self.pack(operand)).collect::<Option<Vec<_>>>()?;
        let together = self.pack_together(&operands)?;
        let mut outcomes = FxHashMap::default();
        let (mut has_failed, mut has_changed) = (false, false);
        for leaf in self.leaves(together) {
            let Some(Atom::List(before)) = self.atoms.get(leaf).cloned() else { continue };
            let given = before.iter().map(|operand| self.atoms.give_out(*operand));
            let Some(given) = given.collect() else { continue };
            let (outcome, cost) = self.library.run(script, given, is_constant);
            self.forest.spend(WORK_A_RUN + WORK_AN_OPERATION * cost)?;
            let outcome = outcome.and_then(|[result, first]| {
                Some([self.atoms.take_in(&result)?, self.atoms.take_in(&first)?])
            });
            let Some([result, first]) = outcome else {
                has_failed = true;
                continue;
            };
            has_changed |= before.first().is_some_and(|before| *before != first);
            outcomes.insert(leaf, [result, first]);
        }
        let mut part = |i: usize| {
            self.forest.map(together, |leaf| outcomes.get(&leaf).map_or(MISSING, |parts| parts[i]))
        };
        let (result, changed) = (part(0)?, if has_changed { Some(part(1)?) } else { None });
        if has_failed || outcomes.is_empty() {
            self.without_missing(result)?;
        }
        Some((result, changed))
    }
}
