//! The large, sparse board of the Life mode and of `lifelab run`.

use std::cell::RefCell;
use std::rc::Rc;

use super::kernel::{BitKernel, BitTile, ByteKernel, ByteTile};
use super::tiles::{Layout, Tiles};
use super::{BoardError, Neighbourhood, Rect, Rule, Run, Space, State, Table, Viewport};

/// A plane, torus or box of any size, with its rule and its generation.
///
/// A clone copies the cells and shares the rule's answers, so it serves for undo and reset.
#[derive(Clone)]
pub struct Universe {
    rule: Rc<dyn Rule>,
    space: Space,
    engine: Engine,
    generation: u64,
    tuning: Tuning,
}

/// What a board may use of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    /// In bytes.
    pub memory_limit: usize,
    /// Whether to use the widest vector instructions that the processor has.
    pub vectors: bool,
    /// Whether to share a large board among threads. The browser has none.
    pub threads: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        let megabytes = if cfg!(target_arch = "wasm32") { 256 } else { 1024 };
        Self { memory_limit: megabytes << 20, vectors: true, threads: true }
    }
}

/// The cells, in the form that the rule's kernel works on.
#[derive(Clone)]
enum Engine {
    Bits(Tiles<BitTile>, Rc<BitKernel>),
    Bytes(Tiles<ByteTile>, Rc<RefCell<Table>>),
}

/// Evaluates an expression with the tiles of whichever engine is in use.
macro_rules! with_tiles {
    ($engine:expr, $tiles:ident => $body:expr) => {
        match $engine {
            Engine::Bits($tiles, _) => $body,
            Engine::Bytes($tiles, _) => $body,
        }
    };
}

impl Universe {
    /// An empty board at generation 0. A two-state rule is asked for all its 512 answers here.
    pub fn new(rule: Rc<dyn Rule>, space: Space) -> Result<Self, BoardError> {
        Self::with_tuning(rule, space, Tuning::default())
    }

    pub fn with_tuning(
        rule: Rc<dyn Rule>,
        space: Space,
        tuning: Tuning,
    ) -> Result<Self, BoardError> {
        let layout = Layout::of(space)?;
        let mut table = Table::new(rule.clone());
        let birth_on_zero = table.next(Neighbourhood::default())? != 0;
        if birth_on_zero && space == Space::Plane {
            return Err(BoardError::BirthOnZero);
        }
        let mut engine = if rule.state_count() == 2 {
            let kernel = BitKernel::of(&mut table)?;
            Engine::Bits(Tiles::new(layout, tuning.memory_limit), Rc::new(kernel))
        } else {
            Engine::Bytes(Tiles::new(layout, tuning.memory_limit), Rc::new(RefCell::new(table)))
        };
        if birth_on_zero {
            with_tiles!(&mut engine, tiles => tiles.cover_board())?;
        }
        Ok(Self { rule, space, engine, generation: 0, tuning })
    }

    pub fn rule(&self) -> &Rc<dyn Rule> {
        &self.rule
    }

    /// Whether the rule has had to give very many answers one at a time.
    pub fn has_asked_often(&self) -> bool {
        matches!(&self.engine, Engine::Bytes(_, table) if table.borrow().has_asked_often())
    }

    pub fn space(&self) -> Space {
        self.space
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// The bytes that the cells take, which is also what a clone costs.
    pub fn memory(&self) -> usize {
        with_tiles!(&self.engine, tiles => tiles.memory())
    }

    /// Changes the rule. A cell in state `s` gets state `renumbered[s]`; it becomes empty if the
    /// list or the new rule has no such state. Empty cells stay empty. An error changes nothing.
    pub fn set_rule(&mut self, rule: Rc<dyn Rule>, renumbered: &[State]) -> Result<(), BoardError> {
        let states = std::array::from_fn(|old| match renumbered.get(old) {
            Some(&new) if old != 0 && usize::from(new) < rule.state_count() => new,
            _ => 0,
        });
        let mut changed = Self::with_tuning(rule, self.space, self.tuning)?;
        with_tiles!(&mut changed.engine, new => {
            with_tiles!(&self.engine, old => new.copy_renumbered(old, &states))
        })?;
        *self = Self { generation: self.generation, ..changed };
        Ok(())
    }

    /// Changes the space, dropping the cells that lie outside it. An error changes nothing.
    pub fn set_space(&mut self, space: Space) -> Result<(), BoardError> {
        let mut changed = Self::with_tuning(self.rule.clone(), space, self.tuning)?;
        changed.set_runs(self.runs_in(space.extent()))?;
        *self = Self { generation: self.generation, ..changed };
        Ok(())
    }

    /// A torus has a cell for every place; outside a box, cells are empty.
    pub fn get(&self, x: i64, y: i64) -> State {
        with_tiles!(&self.engine, tiles => tiles.get(x, y))
    }

    /// Wraps round a torus, and does nothing outside a box.
    pub fn set(&mut self, x: i64, y: i64, state: State) -> Result<(), BoardError> {
        self.set_runs([Run::cell(x, y, state)])
    }

    /// Sets many cells, in any order, as [`set`](Self::set) does. The runs before an error stay.
    pub fn set_runs(&mut self, runs: impl IntoIterator<Item = Run>) -> Result<(), BoardError> {
        let state_count = self.rule.state_count();
        with_tiles!(&mut self.engine, tiles => runs.into_iter().try_for_each(|run| {
            if usize::from(run.state) >= state_count {
                return Err(BoardError::UnknownState { state: run.state, state_count });
            }
            tiles.set_run(run)
        }))
    }

    /// Sets each cell of a rectangle to what `next` gives, in no stated order. A state that the
    /// rule lacks empties the cell. It does not wrap round a torus. The cells before an error stay.
    pub fn fill(&mut self, area: Rect, mut next: impl FnMut() -> State) -> Result<(), BoardError> {
        let state_count = self.rule.state_count();
        let known = || Some(next()).filter(|state| usize::from(*state) < state_count).unwrap_or(0);
        with_tiles!(&mut self.engine, tiles => tiles.fill(area, known))
    }

    /// Empties a rectangle, which may be [`Rect::EVERYTHING`]. It does not wrap round a torus.
    pub fn clear(&mut self, area: Rect) {
        with_tiles!(&mut self.engine, tiles => tiles.clear(area));
    }

    /// The longest runs of cells that are not empty, sorted by y and then x.
    pub fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        self.runs_in(Rect::EVERYTHING)
    }

    /// [`runs`](Self::runs), cut to a rectangle. It does not wrap round a torus.
    pub fn runs_in(&self, area: Rect) -> Box<dyn Iterator<Item = Run> + '_> {
        with_tiles!(&self.engine, tiles => Box::new(tiles.runs_in(area)))
    }

    /// The cells that are not empty, as (x, y, state), sorted by y and then x.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, State)> + '_ {
        self.runs().flat_map(Run::cells)
    }

    pub fn population(&self) -> u64 {
        with_tiles!(&self.engine, tiles => tiles.population())
    }

    /// The smallest rectangle around the cells that are not empty, if there are any.
    pub fn bounding_box(&self) -> Option<Rect> {
        with_tiles!(&self.engine, tiles => tiles.bounding_box())
    }

    /// One state a pixel, row by row. A pixel that covers many cells shows their highest state,
    /// so no cell is ever too small to see.
    pub fn render(&self, viewport: Viewport) -> Vec<State> {
        with_tiles!(&self.engine, tiles => tiles.render(viewport))
    }

    /// Runs some generations. After an error the board shows the last one that was finished.
    pub fn step(&mut self, generations: u64) -> Result<(), BoardError> {
        self.step_while(generations, || true).map(|_| ())
    }

    /// Runs up to `generations`, and says how many it finished.
    ///
    /// It asks `go_on` about every millisecond or more often, even in the middle of a generation.
    /// The board always shows a whole generation and can be edited; the next call takes up the
    /// unfinished work, so every call gets further, though it may return 0.
    pub fn step_while(
        &mut self,
        generations: u64,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<u64, BoardError> {
        let start = self.generation;
        let goal = start.checked_add(generations).ok_or(BoardError::TooManyGenerations)?;
        let Tuning { vectors, threads, .. } = self.tuning;
        let generation = &mut self.generation;
        match &mut self.engine {
            Engine::Bits(tiles, kernel) => {
                tiles.step(&mut kernel.using(vectors), generation, goal, threads, &mut go_on)
            }
            Engine::Bytes(tiles, table) => {
                let mut kernel = ByteKernel { table: &mut table.borrow_mut(), vectors };
                tiles.step(&mut kernel, generation, goal, threads, &mut go_on)
            }
        }?;
        Ok(self.generation - start)
    }
}
