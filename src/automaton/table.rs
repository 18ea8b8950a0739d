//! A rule's answers, kept so that it is asked once per distinct neighbourhood.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Grid, Neighbourhood, Rule, RuleError, State};

pub struct Table {
    rule: Rc<dyn Rule>,
    answers: FxHashMap<Neighbourhood, State>,
}

impl Table {
    pub fn new(rule: Rc<dyn Rule>) -> Self {
        Self { rule, answers: FxHashMap::default() }
    }

    pub fn next(&mut self, neighbourhood: Neighbourhood) -> Result<State, RuleError> {
        if let Some(state) = self.answers.get(&neighbourhood) {
            return Ok(*state);
        }
        let state = self.rule.next(neighbourhood)?.state;
        self.answers.insert(neighbourhood, state);
        Ok(state)
    }

    /// Runs one generation. After an error the grid is as it was.
    pub fn step(&mut self, grid: &mut Grid) -> Result<(), RuleError> {
        let mut next = grid.clone();
        for y in 0..grid.height() as i64 {
            for x in 0..grid.width() as i64 {
                next.set(x, y, self.next(grid.neighbourhood(x, y))?);
            }
        }
        *grid = next;
        Ok(())
    }
}
