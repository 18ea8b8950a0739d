//! Puts the intrinsics into a parsed script.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::mem::take;
use std::rc::Rc;

use rhai::{
    AST, ASTFlags, ASTNode, CustomExpr, Dynamic, Engine, Expr, FlowControl, FnCallExpr, Module,
    OptimizationLevel, Position, ScriptFuncDef, Stmt, StmtBlock, Token,
};

use super::comparison::is_comparison;
use super::intrinsics::{self, Body, Intrinsic, KEY};
use super::links::Link;
use crate::script::trace;

/// These give a value without copying it, so the allocator does not see how deep it is.
const MOVING: [&str; 3] = ["pop", "take", "call"];
/// These also go through a whole list or text without allocating.
const SHIFTING: [&str; 9] =
    ["index_of", "shift", "insert", "remove", "splice", "chop", "reverse", "drain", "split"];
/// These run a closure on the items of a list and leave the list as it is.
const READING: [&str; 12] = [
    "filter",
    "map",
    "some",
    "all",
    "find",
    "find_map",
    "index_of",
    "reduce",
    "reduce_rev",
    "zip",
    "order",
    "order_by",
];
/// A longer text in the script is shown to the watchdog when it is used.
const MAX_UNSEEN_TEXT_LENGTH: usize = 256;

/// Rhai takes as long to call a closure as for this many operations.
const CLOSURE_COST: usize = 10;

thread_local! {
    static NEXT_BODY: Cell<Option<Intrinsic>> = const { Cell::new(None) };
    /// Rhai lets only its parser make the body of a function. This one reads `intrinsic` as the intrinsic
    /// that waits in `NEXT_BODY`.
    static BODY_MAKER: Engine = {
        let mut engine = Engine::new_raw();
        engine.set_optimization_level(OptimizationLevel::None);
        let parse = |_: &[_], _: &str, state: &mut Dynamic| {
            *state = NEXT_BODY.take().map(Dynamic::from).unwrap_or_default();
            Ok(None)
        };
        engine.register_custom_syntax_with_state_raw(KEY, parse, false, intrinsics::run);
        #[allow(deprecated, reason = "Rhai marks its volatile interfaces as deprecated")]
        engine.on_parse_token(|token, _, _| match token {
            Token::Identifier(name) if name.as_str() == "intrinsic" => Token::Identifier(Box::new(KEY.into())),
            token => token,
        });
        engine
    };
}

/// The same script with intrinsics.
pub fn instrument(ast: &AST, aliased: &BTreeSet<(String, usize)>) -> AST {
    let mut aliased = aliased.clone();
    for own in ast.iter_functions() {
        aliased.remove(&(own.name.to_owned(), own.params.len()));
    }
    let instrumenter = Instrumenter { is_traced: trace::is_wanted(), aliased };
    let mut functions = Module::new();
    for function in ast.iter_fn_def() {
        functions.set_script_fn(instrumenter.function(function));
    }
    functions.build_index();
    AST::new(instrumenter.statements(ast.statements().to_vec()), functions)
}

struct Instrumenter {
    is_traced: bool,
    aliased: BTreeSet<(String, usize)>,
}

/// A second name for a function, which no built-in one has. Rhai prefers
/// the function whose types fit best, so under its own name it would lose.
pub fn alias(name: &str) -> String {
    format!("{name}__of_script")
}

fn intrinsic(
    intrinsic: Intrinsic,
    inputs: impl IntoIterator<Item = Expr>,
    position: Position,
) -> Expr {
    let custom = CustomExpr {
        inputs: inputs.into_iter().collect(),
        tokens: [KEY.into()].into_iter().collect(),
        state: Dynamic::from(intrinsic),
        scope_may_be_changed: false,
        self_terminated: false,
    };
    Expr::Custom(Box::new(custom), position)
}

fn wrap(expr: &mut Expr, around: Intrinsic) {
    let position = expr.start_position();
    *expr = intrinsic(around, [take(expr)], position);
}

fn as_expr(statements: impl IntoIterator<Item = Stmt>, position: Position) -> Expr {
    Expr::Stmt(Box::new(StmtBlock::new(statements, position, position)))
}

/// Walking a script is the only way to read a function's statements.
pub fn statements_of(function: &Rc<ScriptFuncDef>) -> Vec<Stmt> {
    let mut alone = Module::new();
    alone.set_script_fn(function.clone());
    let mut statements = Vec::new();
    AST::new([], alone).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push(Stmt::clone(statement));
        }
        true
    });
    statements
}

/// The intrinsic that a call of this function needs around it.
fn moving_intrinsic(call: &FnCallExpr) -> Option<Intrinsic> {
    let shifts = SHIFTING.contains(&call.name.as_str());
    (shifts || MOVING.contains(&call.name.as_str())).then_some(Intrinsic::Moving { shifts })
}

/// Rhai locks a captured variable while a method runs on it, so `list.filter(|x| x > list[0])`
/// would be a "data race". A method that only reads can run on a copy.
fn unlock(chain: &mut Expr) -> Option<Intrinsic> {
    let (Expr::Dot(parts, ..) | Expr::Index(parts, ..)) = chain else { return None };
    let Expr::Variable(variable, ..) = &parts.lhs else { return None };
    let (mut is_captured, mut only_reads) = (false, None);
    parts.rhs.walk(&mut Vec::new(), &mut |path| {
        match path.last() {
            Some(ASTNode::Expr(Expr::MethodCall(call, _))) if only_reads.is_none() => {
                only_reads = Some(READING.contains(&call.name.as_str()));
            }
            Some(ASTNode::Stmt(Stmt::Share(names))) => {
                is_captured |= names.iter().any(|(captured, _)| captured.name == variable.1);
            }
            _ => {}
        }
        true
    });
    if is_captured && only_reads == Some(true) {
        wrap(&mut parts.lhs, Intrinsic::Plain);
    }
    is_captured.then_some(Intrinsic::Plain)
}

impl Instrumenter {
    fn function(&self, function: &Rc<ScriptFuncDef>) -> ScriptFuncDef {
        let (start, end) = (function.body.start_position(), function.body.end_position());
        let block = as_expr(self.statements(statements_of(function)), start);
        let (name, cost) = if function.name.contains('$') {
            ("|…|", CLOSURE_COST)
        } else {
            (&*function.name, 0)
        };
        let body = Body { name: name.into(), cost, block, start, end };
        NEXT_BODY.set(Some(Intrinsic::Body(Rc::new(body))));
        let made = BODY_MAKER.with(|engine| engine.compile("fn f() { intrinsic }"));
        let made = made.expect("a fixed text parses");
        let body = made.iter_fn_def().next().expect("it has one function").body.clone();
        ScriptFuncDef {
            body,
            name: function.name.clone(),
            access: function.access,
            this_type: function.this_type.clone(),
            params: function.params.clone(),
            comments: Default::default(),
        }
    }

    fn statements(&self, statements: impl IntoIterator<Item = Stmt>) -> Vec<Stmt> {
        let mut instrumented = Vec::new();
        for mut statement in statements {
            let position = match &statement {
                Stmt::Expr(expr) => expr.start_position(),
                Stmt::Assignment(assignment) => assignment.1.lhs.start_position(),
                Stmt::Noop(_) | Stmt::Block(_) => Position::NONE,
                _ => statement.position(),
            };
            if self.is_traced && !position.is_none() {
                let line = intrinsic(Intrinsic::Line(position), [], position);
                instrumented.push(Stmt::Expr(Box::new(line)));
            }
            self.statement(&mut statement, position);
            instrumented.push(statement);
        }
        instrumented
    }

    fn block(&self, block: &mut StmtBlock) {
        *block.statements_mut() = self.statements(take(block.statements_mut())).into();
    }

    fn statement(&self, statement: &mut Stmt, position: Position) {
        match statement {
            Stmt::If(flow, _) => {
                self.flow(flow);
                self.note(&mut flow.expr, "");
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) | Stmt::TryCatch(flow, _) => self.flow(flow),
            Stmt::For(parts, _) => {
                self.flow(&mut parts.2);
                // Only a variable of the file has no place in the function.
                if matches!(&parts.2.expr, Expr::Variable(variable, None, _) if variable.0.is_none())
                {
                    wrap(&mut parts.2.expr, Intrinsic::Items);
                }
            }
            Stmt::Switch(parts, _) => {
                self.expr(&mut parts.0);
                wrap(&mut parts.0, Intrinsic::Inspect);
                self.note(&mut parts.0, "");
                for case in &mut parts.1.expressions {
                    self.expr(&mut case.lhs);
                    self.case(&mut case.rhs);
                }
            }
            Stmt::Var(parts, ..) => {
                self.expr(&mut parts.1);
                self.note(&mut parts.1, &parts.0.name);
            }
            Stmt::Assignment(parts) => {
                self.expr(&mut parts.1.rhs);
                // The place itself must stay a chain, so it gets no intrinsic around it.
                self.chain(&mut parts.1.lhs);
            }
            Stmt::FnCall(call, position) => {
                let mut expr = Expr::FnCall(call.clone(), *position);
                self.expr(&mut expr);
                *statement = Stmt::Expr(Box::new(expr));
            }
            Stmt::Block(block) => self.block(block),
            Stmt::Expr(expr) | Stmt::Return(Some(expr), ..) | Stmt::BreakLoop(Some(expr), ..) => {
                self.expr(expr)
            }
            _ => {}
        }
        if matches!(statement, Stmt::While(..) | Stmt::Do(..) | Stmt::For(..)) {
            let inner = as_expr([take(statement)], position);
            *statement =
                Stmt::Expr(Box::new(intrinsic(Intrinsic::Loop(position), [inner], position)));
        }
    }

    fn flow(&self, flow: &mut FlowControl) {
        self.expr(&mut flow.expr);
        self.block(&mut flow.body);
        self.block(&mut flow.branch);
    }

    /// A case of a `switch` is a line of its own in a trace.
    fn case(&self, result: &mut Expr) {
        if self.is_traced && !matches!(result, Expr::Stmt(_)) {
            let position = result.start_position();
            *result = as_expr([Stmt::Expr(Box::new(take(result)))], position);
        }
        self.expr(result);
    }

    fn note(&self, expr: &mut Expr, name: &str) {
        if self.is_traced {
            wrap(expr, Intrinsic::Note(name.into()));
        }
    }

    fn expr(&self, expr: &mut Expr) {
        let start = expr.start_position();
        let around = match expr {
            Expr::StringConstant(text, _) => {
                (text.len() > MAX_UNSEEN_TEXT_LENGTH).then_some(Intrinsic::Inspect)
            }
            Expr::InterpolatedString(parts, _) | Expr::Array(parts, _) => {
                self.each(parts.iter_mut())
            }
            Expr::And(parts, _) | Expr::Or(parts, _) => self.each(parts.iter_mut()),
            Expr::Coalesce(parts, _) => {
                for (from_end, part) in parts.iter_mut().rev().enumerate() {
                    let key =
                        Link::last(part).filter(|link| from_end > 0 && link.getter().is_some());
                    let optional = key.map(|link| Intrinsic::Optional(link.step.start_position()));
                    self.expr(part);
                    if let Some(optional) = optional {
                        wrap(part, optional);
                    }
                }
                None
            }
            Expr::Map(parts, _) => self.each(parts.0.iter_mut().map(|(_, value)| value)),
            // This block only makes a closure, whose body is a function of its own.
            Expr::Stmt(block) if matches!(block.statements().first(), Some(Stmt::Share(_))) => None,
            Expr::Stmt(block) => {
                self.block(block);
                None
            }
            Expr::FnCall(call, position) => {
                self.use_alias(call, *position);
                self.each(call.args.iter_mut());
                if let Some(operator) = is_comparison(&call.name) {
                    let compare = Intrinsic::Compare(operator, *position);
                    *expr = intrinsic(compare, take(&mut call.args), start);
                    return;
                }
                moving_intrinsic(call)
            }
            Expr::Dot(..) | Expr::Index(..) => {
                let around = unlock(expr);
                self.chain(expr).or(around)
            }
            _ => None,
        };
        if let Some(around) = around {
            wrap(expr, around);
        }
    }

    fn use_alias(&self, call: &mut FnCallExpr, position: Position) {
        // Rhai reads `a in b` as `contains(b, a)`.
        let is_in = call.name == "contains"
            && call.args.last().is_some_and(|item| item.start_position() < position);
        if !is_in && self.aliased.contains(&(call.name.to_string(), call.args.len())) {
            // Only the parser can work out the hashes by which Rhai finds a function.
            let text = format!("{}({})", alias(&call.name), vec!["0"; call.args.len()].join(","));
            if let Ok(ast) = super::parser::parse(&text)
                && let [Stmt::Expr(parsed)] = ast.statements()
                && let Expr::FnCall(renamed, _) = &**parsed
            {
                (call.name, call.hashes) = (renamed.name.clone(), renamed.hashes);
            }
        }
    }

    /// The parts need no intrinsic around their whole.
    fn each<'a>(&self, parts: impl Iterator<Item = &'a mut Expr>) -> Option<Intrinsic> {
        parts.for_each(|part| self.expr(part));
        None
    }

    /// Instruments a chain such as `a.b[c].d(e)`, and gives the intrinsic that it needs around it.
    fn chain(&self, chain: &mut Expr) -> Option<Intrinsic> {
        let (Expr::Dot(parts, ..) | Expr::Index(parts, ..)) = chain else { return None };
        self.expr(&mut parts.lhs);
        self.links(chain)
    }

    /// Rhai nests a chain to the right, so a link's left side belongs to the link before it.
    fn links(&self, link: &mut Expr) -> Option<Intrinsic> {
        let is_index = matches!(link, Expr::Index(..));
        let (Expr::Dot(parts, flags, _) | Expr::Index(parts, flags, _)) = link else { return None };
        match &mut parts.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                match (self.operand(&mut next.lhs, is_index), self.links(&mut parts.rhs)) {
                    (first @ Some(Intrinsic::Moving { shifts: true }), _) | (first, None) => first,
                    (_, later) => later,
                }
            }
            last => self.operand(last, is_index),
        }
    }

    fn operand(&self, operand: &mut Expr, is_index: bool) -> Option<Intrinsic> {
        if let Expr::MethodCall(call, _) = operand {
            self.each(call.args.iter_mut());
            return moving_intrinsic(call);
        }
        if is_index {
            // Who writes `list[-1]` means the last item.
            let (is_computed, position) = (!operand.is_constant(), operand.start_position());
            self.expr(operand);
            if is_computed {
                wrap(operand, Intrinsic::Index(position));
            }
        }
        None
    }
}
