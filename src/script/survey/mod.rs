//! Runs `next_cell` once for all neighbourhoods together, which gives the rule's [`Circuit`].
//!
//! Why it works: a value here is a decision diagram, which has a plain value for each
//! neighbourhood. An operation is done once for each combination of plain values that turns up,
//! by Rhai unless it is a common one. Where a condition differs between neighbourhoods both ways
//! are run, and their variables are joined by the condition.
//!
//! It never has to understand a whole script. Neighbourhoods that meet an error, a `print`, a
//! long loop or anything unknown drop out, and the circuit leaves them to Rhai. Throughout this
//! module, `None` means that no neighbourhood goes on from here.

mod arithmetic;
mod atoms;
mod built_in;
mod calls;
mod chains;
mod expressions;
mod formulas;
mod library;
mod lists;
mod maps;
mod operators;
mod packing;
mod paths;
mod sorting;
mod statements;
mod texts;
mod values;

use std::rc::Rc;

use rhai::ImmutableString;
use rustc_hash::FxHashMap;

use self::atoms::{Atom, Atoms, MISSING};
use self::calls::{Frame, Functions};
use self::library::Library;
use self::paths::Path;
use self::values::Value;
use super::file::File;
use crate::automaton::{Circuit, Forest, Node, Reads, State};

struct Survey {
    forest: Forest,
    atoms: Atoms,
    library: Library,
    functions: Functions,
    constants: FxHashMap<ImmutableString, Value>,
    /// Each state's name, as a leaf.
    states: Vec<Node>,
    /// The counts of states around the cell that have been needed so far.
    counts: FxHashMap<usize, Node>,
    reads: Reads,

    path: Path,
    frame: Frame,
    /// The variables that a method is running on. Rhai lets no closure reach those.
    locked: Vec<usize>,
    variables_made: usize,
    nesting: usize,
}

/// The circuit of a file's `next_cell`.
pub(super) fn circuit(file: &Rc<File>, states: &[ImmutableString]) -> Option<Circuit> {
    Survey::new(file, states)?.run()
}

impl Survey {
    fn new(file: &Rc<File>, states: &[ImmutableString]) -> Option<Self> {
        let mut atoms = Atoms::new();
        let mut survey = Self {
            forest: Forest::default(),
            states: states.iter().map(|name| atoms.leaf(Atom::Text(name.clone()))).collect(),
            atoms,
            library: Library::new(),
            functions: Functions::of(file)?,
            constants: FxHashMap::default(),
            counts: FxHashMap::default(),
            reads: Reads::default(),
            path: Path::new(),
            frame: Frame::default(),
            locked: Vec::new(),
            variables_made: 0,
            nesting: 0,
        };
        for (name, constant) in file.constants().ok()?.iter() {
            let value = survey.value_of(constant).unwrap_or(Value::Unknown);
            survey.constants.insert(name.clone(), value);
        }
        Some(survey)
    }

    fn run(mut self) -> Option<Circuit> {
        let cell = Value::Plain(self.forest.cell(&self.states));
        let result = self.call_own("next_cell", vec![cell, Value::Around])?;
        let result = self.plain(&result)?;
        let answers = self.choose_leaves(self.path.guard, result, MISSING)?;
        (!self.atoms.are_too_many()).then_some(())?;
        let numbers: FxHashMap<Node, State> = self.states.into_iter().zip(0..=State::MAX).collect();
        self.forest.into_circuit(answers, |leaf| numbers.get(&leaf).copied(), self.reads)
    }
}
