//! One compiled script. Each has an engine of its own, so that its private functions stay
//! private and its errors keep their file.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rhai::{
    AST, ASTFlags, ASTNode, CallFnOptions, Dynamic, Engine, EvalAltResult, EvalContext, Expr,
    ImmutableString, Module, Position, Scope, Stmt,
};

use super::files::Files;
use super::printing::Output;
use super::{Outcome, api, engine, explain, handles, taps, watchdog};
use crate::base::{Diagnostic, Source};
use crate::tr;

pub(super) type Constants = BTreeMap<ImmutableString, Dynamic>;

pub(super) struct File {
    pub source: Source,
    pub name: Arc<str>,
    pub ast: AST,
    /// The other files of the program.
    pub files: Weak<Files>,
    pub output: Rc<Output>,
    /// The file's getters for the fields it mentions, and whatever else only it may call.
    modules: Vec<Rc<Module>>,
    captures: Rc<Captures>,
    engine: RefCell<Option<Rc<Engine>>>,
    top_level: RefCell<TopLevel>,
}

enum TopLevel {
    Waiting,
    Running,
    Done(Rc<Constants>),
}

thread_local! {
    static RUNNING: RefCell<Option<Rc<File>>> = const { RefCell::new(None) };
}

impl File {
    pub fn compile(
        source: &Source,
        files: Weak<Files>,
        output: Rc<Output>,
        extra: Option<Rc<Module>>,
    ) -> Result<Rc<Self>, Diagnostic> {
        let ast = engine::parse(source)?;
        Ok(Rc::new(Self {
            name: source.name.as_str().into(),
            source: source.clone(),
            ast: taps::fit(&ast),
            captures: Rc::new(Captures::of(&ast)),
            files,
            output,
            modules: std::iter::once(api::fields_in(&source.text)).chain(extra).collect(),
            engine: RefCell::new(None),
            top_level: RefCell::new(TopLevel::Waiting),
        }))
    }

    /// The file whose code is running now.
    pub fn running() -> Option<Rc<Self>> {
        RUNNING.with_borrow(Clone::clone)
    }

    /// Runs something on this file's engine. An error that comes out holds a finished [`Diagnostic`].
    pub fn enter<T>(self: &Rc<Self>, work: impl FnOnce(&Engine, &AST) -> Outcome<T>) -> Outcome<T> {
        let engine = self.engine();
        let outer = RUNNING.replace(Some(self.clone()));
        let result = watchdog::contain(|| work(&engine, &self.ast));
        RUNNING.set(outer);
        result.map_err(|error| {
            let problem = Dynamic::from(explain::runtime(self, &error));
            Box::new(match error.unwrap_inner().is_catchable() {
                true => EvalAltResult::ErrorRuntime(problem, Position::NONE),
                false => EvalAltResult::ErrorTerminated(problem, Position::NONE),
            })
        })
    }

    pub fn call(self: &Rc<Self>, function: &str, arguments: Vec<Dynamic>) -> Outcome {
        self.enter(|engine, ast| {
            let options = CallFnOptions::new().eval_ast(false);
            engine.call_fn_with_options(options, &mut Scope::new(), ast, function, arguments)
        })
    }

    /// The problem behind an error that came out of this file or out of a host function.
    pub fn problem(&self, error: &EvalAltResult) -> Diagnostic {
        explain::runtime(self, error)
    }

    /// A problem that points at the name in `fn name`.
    pub fn problem_at_function(&self, name: &str, message: String) -> Diagnostic {
        let place = self.source.text.lines().enumerate().find_map(|(index, line)| {
            let (before, after) = line.split_once("fn ")?;
            let rest = after.trim_start().strip_prefix(name)?;
            let found = !before.contains("//") && rest.trim_start().starts_with('(');
            found
                .then(|| (index + 1, line.chars().count() - after.trim_start().chars().count() + 1))
        });
        let (line, column) = place.unwrap_or((0, 0));
        Diagnostic::at(&self.source, line, column, message)
    }

    pub fn defines(&self, name: &str, parameters: usize) -> bool {
        self.ast
            .iter_functions()
            .any(|function| function.name == name && function.params.len() == parameters)
    }

    /// Whether it has such a function, or another file offers one.
    pub fn can_call(&self, name: &str, parameters: usize) -> bool {
        self.defines(name, parameters)
            || self.files.upgrade().is_some_and(|files| files.offering(name, parameters).is_some())
    }

    /// The names of the constants at the top of the file.
    pub fn constant_names(&self) -> impl Iterator<Item = &ImmutableString> {
        self.ast.statements().iter().filter_map(|statement| match statement {
            Stmt::Var(variable, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
                Some(&variable.0.name)
            }
            _ => None,
        })
    }

    /// Runs the statements at the top of the file, the first time, and gives its constants.
    pub fn constants(self: &Rc<Self>) -> Outcome<Rc<Constants>> {
        match &*self.top_level.borrow() {
            TopLevel::Done(constants) => return Ok(constants.clone()),
            TopLevel::Running => {
                let message = tr!(
                    "The constants of {file} and of this file need each other.",
                    file = self.name
                );
                return super::fault::fail(message);
            }
            TopLevel::Waiting => {}
        }
        self.top_level.replace(TopLevel::Running);
        let mut scope = Scope::new();
        self.enter(|engine, ast| engine.run_ast_with_scope(&mut scope, ast))?;
        let value = |name: &ImmutableString| Some((name.clone(), scope.get(name)?.flatten_clone()));
        let constants = Rc::new(self.constant_names().filter_map(value).collect::<Constants>());
        self.top_level.replace(TopLevel::Done(constants.clone()));
        Ok(constants)
    }

    /// Swaps the engine that looks constants up as it goes for one that has them all.
    pub fn settle(self: &Rc<Self>, shared: &Constants) -> Outcome<()> {
        let mut module = Module::new();
        for (name, value) in shared.iter().chain(&*self.constants()?) {
            module.set_var(name.as_str(), value.clone());
        }
        let constants = Rc::new(module);
        let mut engine = self.new_engine(Some(constants.clone()));
        let captures = self.captures.clone();
        if !captures.names.is_empty() {
            #[allow(deprecated, reason = "Rhai marks its volatile interfaces as deprecated")]
            engine.on_var(move |name, _, context| captures.resolve(name, &context, &constants));
        }
        self.engine.replace(Some(Rc::new(engine)));
        Ok(())
    }

    fn engine(self: &Rc<Self>) -> Rc<Engine> {
        self.engine.borrow_mut().get_or_insert_with(|| Rc::new(self.loading_engine())).clone()
    }

    fn new_engine(&self, constants: Option<Rc<Module>>) -> Engine {
        let offered = self.files.upgrade().map(|files| files.module.clone());
        let own: Vec<_> =
            offered.into_iter().chain(constants).chain(self.modules.iter().cloned()).collect();
        engine::new(&own)
    }

    /// The engine for the time when not all files have run their top level yet.
    fn loading_engine(self: &Rc<Self>) -> Engine {
        let mut engine = self.new_engine(None);
        let file = Rc::downgrade(self);
        #[allow(deprecated, reason = "Rhai marks its volatile interfaces as deprecated")]
        engine.on_var(move |name, _, context| {
            let Some(file) = file.upgrade() else { return Ok(None) };
            if context.scope().contains(name) {
                return file.captures.resolve(name, &context, &Module::new());
            }
            if let TopLevel::Done(constants) = &*file.top_level.borrow()
                && let Some(value) = constants.get(name)
            {
                return Ok(Some(value.clone()));
            }
            if file.constant_names().any(|own| own == name) {
                let so_far = context.global_runtime_state().constants.as_ref();
                return Ok(so_far.and_then(|constants| constants.borrow().get(name).cloned()));
            }
            match file.files.upgrade().and_then(|files| files.sharing_constant(name)) {
                Some(owner) => Ok(owner.constants()?.get(name).cloned()),
                None => Ok(None),
            }
        });
        engine
    }
}

/// The variables that a file's closures capture.
///
/// Rhai locks a captured variable while a method runs on it, so `game.list.filter(|e| game…)`
/// would be a "data race". A handle needs no lock: a copy of it is the same game or thing.
struct Captures {
    names: BTreeSet<ImmutableString>,
    /// These must stay shared with their closures, whatever they hold.
    assigned: BTreeSet<ImmutableString>,
}

impl Captures {
    fn of(ast: &AST) -> Self {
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

    fn resolve(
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
            Some(value) => watchdog::captures::touch(value).map(|()| None),
            None => Ok(constants.get_var(name)),
        }
    }
}
