//! One compiled script. Each has an engine of its own, so that its private functions stay
//! private and its errors keep their file.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::rc::{Rc, Weak};

use rhai::{
    AST, CallFnOptions, Dynamic, Engine, EvalAltResult, ImmutableString, Module, Position, Scope,
};

use super::api::{self, Api};
use super::dialect::{self, Compiled};
use super::error::{Outcome, fail};
use super::invocation::Invocation;
use super::linker::{FIELDS, Linker, Signature};
use super::printing::Output;
use super::running::{self, Script};
use super::{limits, recorder, runtime_error};
use crate::base::{Diagnostic, Source};
use crate::{analysis, tr};

pub(crate) type Constants = BTreeMap<ImmutableString, Dynamic>;

pub(crate) struct File {
    script: Rc<Script>,
    compiled: Rc<Compiled>,
    /// The other files of the program.
    pub files: Weak<Linker>,
    /// The functions that only this file may call, such as the assertions of checks.
    pub extra: Option<Rc<Api>>,
    /// The getters and setters for the fields that the file mentions.
    accessors: Rc<Module>,
    engine: RefCell<Option<Rc<Engine>>>,
    top_level: RefCell<TopLevel>,
}

enum TopLevel {
    Waiting,
    Running,
    Done(Rc<Constants>),
}

impl Deref for File {
    type Target = Script;

    fn deref(&self) -> &Script {
        &self.script
    }
}

impl File {
    /// `hiding` has the functions of other files that its calls mean in place of built-in ones.
    pub fn compile(
        source: &Source,
        files: Weak<Linker>,
        output: Rc<Output>,
        extra: Option<Rc<Api>>,
        hiding: &BTreeSet<Signature>,
    ) -> Result<Rc<Self>, Diagnostic> {
        let compiled = Rc::new(analysis::parse(source, |text| Compiled::new(text, hiding))?);
        let own = compiled.ast.iter_functions().map(|it| (it.name.to_owned(), it.params.len()));
        let script = Rc::new(Script {
            name: source.name.as_str().into(),
            source: source.clone(),
            output,
            purposes: compiled.purposes.clone(),
            callable: RefCell::new(own.collect()),
        });
        Ok(Rc::new(Self {
            script,
            compiled,
            files,
            extra,
            accessors: api::fields_in(&source.text),
            engine: RefCell::new(None),
            top_level: RefCell::new(TopLevel::Waiting),
        }))
    }

    pub fn ast(&self) -> &AST {
        &self.compiled.ast
    }

    /// Runs something on this file's engine. An error that comes out holds a finished [`Diagnostic`].
    pub fn enter<T>(self: &Rc<Self>, work: impl FnOnce(&Engine, &AST) -> Outcome<T>) -> Outcome<T> {
        let engine = self.engine();
        let result =
            running::within(&self.script, || limits::contain(|| work(&engine, self.ast())));
        result.map_err(|error| {
            let problem = Dynamic::from(runtime_error::explain(self, &error));
            Box::new(match error.unwrap_inner().is_catchable() {
                true => EvalAltResult::ErrorRuntime(problem, Position::NONE),
                false => EvalAltResult::ErrorTerminated(problem, Position::NONE),
            })
        })
    }

    pub fn call(self: &Rc<Self>, function: &str, arguments: Vec<Dynamic>) -> Outcome {
        let run = |arguments| {
            self.enter(|engine, ast| {
                let options = CallFnOptions::new().eval_ast(false);
                engine.call_fn_with_options(options, &mut Scope::new(), ast, function, arguments)
            })
        };
        if !self.source.is_students || self.source.is_helpers() || function == FIELDS {
            return run(arguments);
        }
        let capture = |values: &[Dynamic]| {
            let mut all = self.ast().iter_functions();
            let called = all.find(|it| it.name == function && it.params.len() == values.len())?;
            let parameters = called.params.iter().map(ToString::to_string).collect();
            Invocation::capture(&self.name, function, parameters, values)
        };
        recorder::call(arguments, capture, run)
    }

    /// The problem behind an error that came out of this file or out of a host function.
    pub fn problem(&self, error: &EvalAltResult) -> Diagnostic {
        runtime_error::explain(self, error)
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
        self.ast()
            .iter_functions()
            .any(|function| function.name == name && function.params.len() == parameters)
    }

    /// The names of the constants at the top of the file.
    pub fn constant_names(&self) -> impl Iterator<Item = &ImmutableString> {
        self.compiled.constants.iter()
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
                return fail(message);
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
        if self.compiled.captures.is_needed() {
            let compiled = self.compiled.clone();
            dialect::on_variable(&mut engine, move |name, context| {
                compiled.captures.resolve(name, context, &constants)
            });
        }
        self.engine.replace(Some(Rc::new(engine)));
        Ok(())
    }

    fn engine(self: &Rc<Self>) -> Rc<Engine> {
        self.engine.borrow_mut().get_or_insert_with(|| Rc::new(self.loading_engine())).clone()
    }

    fn new_engine(&self, constants: Option<Rc<Module>>) -> Engine {
        let mut modules = Vec::new();
        if let Some(files) = self.files.upgrade() {
            for exports in files.exports_for(&self.source) {
                self.callable.borrow_mut().extend(exports.functions.keys().cloned());
                modules.push(exports.module.clone());
            }
        }
        modules.extend(constants);
        modules.push(self.accessors.clone());
        modules.extend(self.extra.iter().map(|extra| extra.module.clone()));
        modules.extend([dialect::library(), api::standard().module.clone()]);
        let mut engine = dialect::engine(modules);
        let (files, script) = (self.files.clone(), self.script.clone());
        dialect::on_closure(&mut engine, move |name, given| {
            let signature = (name.to_owned(), given.len());
            let files =
                files.upgrade().filter(|_| !script.callable.borrow().contains(&signature))?;
            limits::charge_later(files.all.len());
            let maker = files.all.iter().find(|it| it.callable.borrow().contains(&signature))?;
            // A captured variable is shared, so its copy is still the same variable.
            Some(maker.call(name, given.iter().map(|value| Dynamic::clone(value)).collect()))
        });
        engine
    }

    /// The engine for the time when not all files have run their top level yet.
    fn loading_engine(self: &Rc<Self>) -> Engine {
        let mut engine = self.new_engine(None);
        let file = Rc::downgrade(self);
        dialect::on_variable(&mut engine, move |name, context| {
            let Some(file) = file.upgrade() else { return Ok(None) };
            if context.scope().contains(name) {
                return file.compiled.captures.resolve(name, context, &Module::new());
            }
            if let TopLevel::Done(constants) = &*file.top_level.borrow()
                && let Some(value) = constants.get(name)
            {
                return Ok(Some(value.clone()));
            }
            if file.constant_names().any(|own| own == name) {
                return Ok(dialect::constant_so_far(context, name));
            }
            match file.files.upgrade().and_then(|files| files.sharing_constant(name, &file.source))
            {
                Some(owner) => Ok(owner.constants()?.get(name).cloned()),
                None => Ok(None),
            }
        });
        engine
    }
}
