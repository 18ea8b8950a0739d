//! Links files, so that they call each other's functions by plain name.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use rhai::{Dynamic, FnAccess, Module};

use super::api::Api;
use super::dialect;
use super::file::{Constants, File};
use super::limits::{self, Budget};
use super::printing::Output;
use crate::analysis::reference::split_signature;
use crate::base::{Diagnostic, Source};
use crate::tr;

/// Every file may have this function, so it is offered to none.
pub(crate) const FIELDS: &str = "fields";

/// What a call from one file to another costs beyond its own operations.
const CROSSING_COST: usize = 20;

/// The linked files of a program.
pub(crate) struct Linker {
    pub all: Vec<Rc<File>>,
    /// Each offered function, by name and number of parameters, with the file it is in.
    pub offered: BTreeMap<(String, usize), Rc<File>>,
    /// The offered functions, for engines.
    pub module: Rc<Module>,
    pub output: Rc<Output>,
}

impl Linker {
    /// Compiles the files and runs the statements at their tops.
    pub fn load(sources: &[Source]) -> Result<Rc<Self>, Diagnostic> {
        let output = Rc::new(Output::default());
        let mut failure = None;
        let files = Rc::new_cyclic(|files| {
            let (all, offered) = link(sources, files, &output).unwrap_or_else(|problem| {
                failure = Some(problem);
                Default::default()
            });
            Self { module: module_of(&offered), all, offered, output: output.clone() }
        });
        failure.map_or(Ok(()), Err)?;
        limits::guard(Budget::Hook, || {
            for file in &files.all {
                file.constants().map_err(|error| file.problem(&error))?;
            }
            let shared = files.shared_constants();
            files
                .all
                .iter()
                .try_for_each(|file| file.settle(&shared).map_err(|error| file.problem(&error)))
        })?;
        Ok(files)
    }

    /// Compiles one more file, such as a step's checks. It can use what the others offer and
    /// `extra`, and offers nothing. [`start_guest`](Self::start_guest) runs its top level.
    pub fn guest(
        self: &Rc<Self>,
        source: &Source,
        extra: Option<Rc<Api>>,
    ) -> Result<Rc<File>, Diagnostic> {
        limits::guard(Budget::Hook, || {
            File::compile(source, Rc::downgrade(self), self.output.clone(), extra)
        })
    }

    pub fn start_guest(&self, guest: &Rc<File>) -> Result<(), Diagnostic> {
        limits::guard(Budget::Hook, || guest.settle(&self.shared_constants()))
            .map_err(|error| guest.problem(&error))
    }

    pub fn sources(&self) -> Vec<Source> {
        self.all.iter().map(|file| file.source.clone()).collect()
    }

    /// The file that offers this function.
    pub fn offering(&self, name: &str, parameters: usize) -> Option<&Rc<File>> {
        self.offered.get(&(name.to_owned(), parameters))
    }

    /// The file whose constant other files mean by `name`: the only one that shares such a one.
    pub fn sharing_constant(&self, name: &str) -> Option<Rc<File>> {
        let mut owners = self.sharing().filter(|file| file.constant_names().any(|own| own == name));
        owners.next().filter(|_| owners.next().is_none()).cloned()
    }

    fn sharing(&self) -> impl Iterator<Item = &Rc<File>> {
        self.all.iter().filter(|file| file.source.offers.is_none())
    }

    fn shared_constants(&self) -> Constants {
        let mut shared = BTreeMap::new();
        for constants in self.sharing().filter_map(|file| file.constants().ok()) {
            for (name, value) in constants.iter() {
                shared
                    .entry(name.clone())
                    .and_modify(|twice| *twice = None)
                    .or_insert_with(|| Some(value.clone()));
            }
        }
        shared.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}

type Offered = BTreeMap<(String, usize), Rc<File>>;

fn link(
    sources: &[Source],
    files: &Weak<Linker>,
    output: &Rc<Output>,
) -> Result<(Vec<Rc<File>>, Offered), Diagnostic> {
    let compile = |source| File::compile(source, files.clone(), output.clone(), None);
    let all: Vec<_> =
        limits::guard(Budget::Hook, || sources.iter().map(compile).collect::<Result<_, _>>())?;
    let mut offered = Offered::new();
    let mut owners = BTreeMap::<String, &Rc<File>>::new();
    for file in &all {
        for (name, parameters) in offers_of(file)? {
            if let Some(other) =
                owners.insert(name.clone(), file).filter(|other| !Rc::ptr_eq(other, file))
            {
                let message = tr!(
                    "Two files have a function `{name}`: {first} and {second}.",
                    name = name,
                    first = other.name,
                    second = file.name,
                );
                // A step must keep its function's name, so the other file is the one to change.
                let blamed = if file.source.offers.is_some() { other } else { file };
                let hint = tr!("Give one of them another name.");
                return Err(blamed.problem_at_function(&name, message).with_hint(hint));
            }
            offered.insert((name, parameters), file.clone());
        }
    }
    Ok((all, offered))
}

fn offers_of(file: &File) -> Result<Vec<(String, usize)>, Diagnostic> {
    let Some(declared) = &file.source.offers else {
        let public = file.ast().iter_functions().filter(|function| {
            function.access == FnAccess::Public
                && function.name != FIELDS
                && !function.name.contains('$')
        });
        let mut offers: Vec<_> =
            public.map(|function| (function.name.to_owned(), function.params.len())).collect();
        offers.sort();
        return Ok(offers);
    };
    let offer = |signature: &String| {
        let (name, parameters) = split_signature(signature);
        if file.defines(name, parameters.len()) {
            return Ok((name.to_owned(), parameters.len()));
        }
        let message =
            tr!("The game needs a function `{signature}` in this file.", signature = signature);
        let hint = tr!("Keep its first line as it was: `fn {signature} {`", signature = signature);
        Err(file.problem_at_function(name, message).with_hint(hint))
    };
    declared.iter().map(offer).collect()
}

fn module_of(offered: &Offered) -> Rc<Module> {
    let mut module = Module::new();
    for ((name, parameters), file) in offered {
        let (function, file) = (name.clone(), Rc::downgrade(file));
        let types = vec![TypeId::of::<Dynamic>(); *parameters];
        dialect::register(&mut module, name, &types, move |_, arguments| {
            limits::charge(CROSSING_COST)?;
            let arguments = arguments.iter_mut().map(|argument| argument.take()).collect();
            file.upgrade().map_or(Ok(Dynamic::UNIT), |file| file.call(&function, arguments))
        });
    }
    Rc::new(module)
}
