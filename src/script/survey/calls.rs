//! Calls of the script's own functions and closures. The others are passed on.

use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{AST, Expr, FnCallExpr, FnPtr, ImmutableString, Stmt};
use rustc_hash::FxHashMap;

use super::Survey;
use super::atoms::TRUE;
use super::expressions::name_of;
use super::library::{Called, Form};
use super::paths::{Content, Exit, Gate};
use super::statements::Loop;
use super::values::Value;
use crate::script::file::File;
use crate::script::{api, engine, taps};

pub const THIS: &str = "this";

/// Well below the watchdog's limit.
const MOST_CALLS: usize = 24;

thread_local! {
    static WRITTEN_OUT: Rc<Defined> = {
        let script = engine::parse_text(include_str!("library.rhai")).unwrap_or_default();
        Rc::new(defined_in(&taps::fit(&script)))
    };
}

/// Functions by their names.
type Defined = FxHashMap<ImmutableString, Vec<Rc<Function>>>;

pub struct Function {
    parameters: Vec<ImmutableString>,
    body: Vec<Stmt>,
}

pub struct Functions {
    own: Defined,
    /// The names that Rhai may find in a script before it looks in its library.
    pub taken: BTreeSet<String>,
    /// The script's functions that also serve as methods of their first parameter.
    offered: BTreeSet<(String, usize)>,
    written_out: Rc<Defined>,
    built_in: Rc<BTreeSet<(String, usize)>>,
}

pub struct Closure {
    name: ImmutableString,
    captures: Vec<Capture>,
}

enum Capture {
    Variable { place: usize, number: usize },
    Constant(Value),
}

/// The running call.
#[derive(Default)]
pub struct Frame {
    pub first_variable: usize,
    /// The branches and loops that it is in, the innermost last.
    pub gates: Vec<Gate>,
    pub returns: Vec<Exit>,
    pub innermost_loop: Loop,
    calls: usize,
    /// Whether the function is from `library.rhai`.
    is_written_out: bool,
}

impl Closure {
    pub fn named(name: &str) -> Value {
        Value::Function(Rc::new(Self { name: name.into(), captures: Vec::new() }))
    }

    fn captures_any(&self, places: &[usize]) -> bool {
        let is_it = |capture: &Capture| match capture {
            Capture::Variable { place, .. } => places.contains(place),
            Capture::Constant(_) => false,
        };
        self.captures.iter().any(is_it)
    }
}

fn defined_in(script: &AST) -> Defined {
    let mut defined = Defined::default();
    for function in script.iter_fn_def() {
        let (parameters, body) = (function.params.to_vec(), taps::statements_of(function));
        defined
            .entry(function.name.clone())
            .or_default()
            .push(Rc::new(Function { parameters, body }));
    }
    defined
}

fn find(defined: &Defined, name: &str, parameters: usize) -> Option<Rc<Function>> {
    defined.get(name)?.iter().find(|function| function.parameters.len() == parameters).cloned()
}

impl Functions {
    pub fn of(file: &Rc<File>) -> Option<Self> {
        let (files, own) = (file.files.upgrade()?, defined_in(&file.ast));
        let offered = files.offered.iter().filter(|(_, owner)| Rc::ptr_eq(owner, file));
        let taken = own.keys().map(ImmutableString::to_string);
        let taken: BTreeSet<_> =
            taken.chain(files.offered.keys().map(|(name, _)| name.clone())).collect();
        // Rhai calls some functions unasked, and chooses others by the type of `this`.
        let has_types = file.ast.iter_fn_def().any(|function| function.this_type.is_some());
        (!has_types && !taken.contains("to_string") && !taken.contains("to_debug")).then(|| Self {
            offered: offered.map(|(shape, _)| shape.clone()).collect(),
            written_out: WRITTEN_OUT.with(Rc::clone),
            built_in: engine::built_in(),
            own,
            taken,
        })
    }

    pub fn only_one_named(&self, name: &str) -> Option<Rc<Function>> {
        match self.own.get(name)?.as_slice() {
            [function] => Some(function.clone()),
            _ => None,
        }
    }

    pub fn is_built_in(&self, name: &str, parameters: usize) -> bool {
        self.built_in.contains(&(name.to_owned(), parameters))
            || (name, parameters) == ("type_of", 1)
    }
}

impl Survey {
    /// `name(…)` or an operator.
    pub(super) fn call(&mut self, call: &FnCallExpr) -> Option<Value> {
        let name = call.name.as_str();
        if call.capture_parent_scope || !call.namespace.is_empty() {
            return None;
        }
        let arguments = match call.args.split_first() {
            // Rhai reads a variable in the first place last.
            Some((first, rest)) if call.op_token.is_none() && name_of(first).is_some() => {
                let rest = self.exprs(rest)?;
                [self.expr(first)?].into_iter().chain(rest).collect()
            }
            _ => self.exprs(&call.args)?,
        };
        match (name, &arguments[..]) {
            ("ask", [Value::Function(closure), rest @ ..]) if self.frame.is_written_out => {
                self.ask(closure, rest)
            }
            ("text_of", [Value::List(letters)]) if self.frame.is_written_out => {
                Some(Value::Letters(letters.clone()))
            }
            ("Fn", [Value::Plain(name)]) => {
                Some(Closure::named(FnPtr::new(self.atoms.as_text(*name)?).ok()?.fn_name()))
            }
            _ if self.sees_own(name, arguments.len()) => self.call_own(name, arguments),
            ("contains", [list, item])
                if call.op_token.is_some() && self.may_mean_built_in(name) =>
            {
                match list {
                    Value::Plain(_) => Some(
                        self.ask_rhai(Form::Between("in"), &[item.clone(), list.clone()])?.result,
                    ),
                    _ => Some(self.call_built_in(Form::Function(name), name, &arguments)?.result),
                }
            }
            _ if rhai::is_valid_identifier(name) => {
                // Whether a change reaches the variable depends on whether a closure holds it.
                let called = self.call_built_in(Form::Function(name), name, &arguments)?;
                called.changed.is_none().then_some(called.result)
            }
            (_, [operand]) if call.op_token.is_some() => self.operate_on_one(name, operand.clone()),
            (_, [left, right]) if call.op_token.is_some() => {
                self.operate(name, [left.clone(), right.clone()])
            }
            _ => None,
        }
    }

    /// `operands[0].name(operands[1], …)`
    pub(super) fn call_method(
        &mut self,
        name: &str,
        operands: &[Value],
        is_constant: bool,
    ) -> Option<Called> {
        let (receiver, arguments) = operands.split_first()?;
        if let Value::Map(map) = receiver
            && map.slots.get(name).is_some_and(|(_, item)| !matches!(item, Value::Plain(_)))
        {
            return None;
        }
        let is_locked = |operand: &Value| match operand {
            Value::Function(closure) => closure.captures_any(&self.locked),
            _ => false,
        };
        (!arguments.iter().any(is_locked)).then_some(())?;
        if let ("call", Value::Function(closure)) = (name, receiver) {
            return self.call_closure(closure, arguments).map(Called::giving);
        }
        if self.sees_own(name, arguments.len()) {
            let this = if is_constant { Content::Constant } else { Content::Variable };
            let function = find(&self.functions.own, name, arguments.len())?;
            return self.enter(&function, this(receiver.clone()), arguments, false);
        }
        if self.sees_own(name, operands.len())
            && self.functions.offered.contains(&(name.to_owned(), operands.len()))
            && !self.functions.is_built_in(name, operands.len())
            && !api::is_function(name)
        {
            return self.call_own(name, operands.to_vec()).map(Called::giving);
        }
        let form = if is_constant { Form::MethodOfConstant(name) } else { Form::Method(name) };
        self.call_built_in(form, name, operands)
    }

    fn sees_own(&self, name: &str, parameters: usize) -> bool {
        !self.frame.is_written_out && find(&self.functions.own, name, parameters).is_some()
    }

    pub(super) fn may_mean_built_in(&self, name: &str) -> bool {
        self.frame.is_written_out || !self.functions.taken.contains(name)
    }

    /// The outer `None` means that `library.rhai` has no such function.
    pub(super) fn call_written_out(
        &mut self,
        name: &str,
        operands: &[Value],
    ) -> Option<Option<Called>> {
        let function = find(&self.functions.written_out, name, operands.len().checked_sub(1)?)?;
        Some(self.enter(&function, Content::Variable(operands[0].clone()), &operands[1..], true))
    }

    pub(super) fn call_own(&mut self, name: &str, arguments: Vec<Value>) -> Option<Value> {
        let function = find(&self.functions.own, name, arguments.len())?;
        let contents = arguments.into_iter().map(Content::Variable).collect();
        self.run_function(&function, None, contents, false).map(|called| called.result)
    }

    /// The parser writes a closure as a function that is curried with the variables it uses.
    pub(super) fn closure(&mut self, curried: &Expr) -> Option<Value> {
        let Expr::FnCall(call, _) = curried else { return None };
        let (function, variables) = call.args.split_first()?;
        let Value::Function(function) = self.expr(function)? else { return None };
        let mut captures = Vec::new();
        for variable in variables {
            let value = self.expr(variable)?;
            captures.push(match self.place_of(name_of(variable)?) {
                Some(place) => {
                    Capture::Variable { place, number: self.path.variables[place].number }
                }
                None => Capture::Constant(value),
            });
        }
        Some(Value::Function(Rc::new(Closure { name: function.name.clone(), captures })))
    }

    /// As a list's function calls a closure, which need not take the last argument.
    fn ask(&mut self, closure: &Closure, arguments: &[Value]) -> Option<Value> {
        let function = self.functions.only_one_named(&closure.name)?;
        let takes_all = function.parameters.len() == closure.captures.len() + arguments.len();
        self.call_closure(closure, &arguments[..arguments.len() - usize::from(!takes_all)])
    }

    pub(super) fn call_closure(&mut self, closure: &Closure, arguments: &[Value]) -> Option<Value> {
        let function = self.functions.only_one_named(&closure.name)?;
        // A call with too few arguments would find the library's function of that name.
        (0..4).all(|count| !self.functions.is_built_in(&closure.name, count)).then_some(())?;
        let mut contents = Vec::new();
        for capture in &closure.captures {
            contents.push(match *capture {
                Capture::Constant(ref value) => Content::Constant(value.clone()),
                Capture::Variable { place, number } => {
                    let is_alive = self.path.variables.get(place)?.number == number;
                    (is_alive && !self.locked.contains(&place))
                        .then_some(Content::Captured(place))?
                }
            });
        }
        contents.extend(arguments.iter().cloned().map(Content::Variable));
        self.run_function(&function, None, contents, false).map(|called| called.result)
    }

    fn enter(
        &mut self,
        method: &Function,
        this: Content,
        arguments: &[Value],
        is_written_out: bool,
    ) -> Option<Called> {
        let contents = arguments.iter().cloned().map(Content::Variable).collect();
        self.run_function(method, Some(this), contents, is_written_out)
    }

    fn run_function(
        &mut self,
        function: &Function,
        this: Option<Content>,
        arguments: Vec<Content>,
        is_written_out: bool,
    ) -> Option<Called> {
        let (first_variable, calls) = (self.path.variables.len(), self.frame.calls + 1);
        (arguments.len() == function.parameters.len() && calls <= MOST_CALLS).then_some(())?;
        let name = if this.is_some() { THIS } else { "" };
        self.declare(&name.into(), this.unwrap_or(Content::Constant(Value::UNIT)));
        let before = self.read(first_variable)?;
        for (name, content) in function.parameters.iter().zip(arguments) {
            self.declare(name, content);
        }
        let frame = Frame { first_variable, calls, is_written_out, ..Frame::default() };
        let outer_frame = std::mem::replace(&mut self.frame, frame);
        let outer_guard = std::mem::replace(&mut self.path.guard, TRUE);
        let at_end = self.block(&function.body).map(|value| self.leave(value));
        let mut exits = std::mem::replace(&mut self.frame, outer_frame).returns;
        exits.extend(at_end);

        let result = self.join(exits, first_variable + 1)?;
        self.require(outer_guard)?;
        let after = self.read(first_variable)?;
        self.path.variables.pop();
        Some(Called { result, changed: (!before.is(&after)).then_some(after) })
    }
}
