//! A player that sees what a person sees, for recording games of Cell Defense.

use lifelab::game::{Colour, Data, Drawing, Input, Memory, Screen};
use lifelab::mode::{Mode, Recording, Session};

type Place = (i64, i64);

const ROUND_TIME: u64 = 600;
/// Towers that stand closer wreck each other when one is bitten.
const ROOM: i64 = 3;
const TOWERS_BEFORE_MISSILES: usize = 20;

pub struct Player {
    pub session: Session,
    inputs: Vec<Input>,
    /// What it buys, in turn, for ever.
    shopping: &'static [Tower],
    bought: usize,
}

#[derive(Clone, Copy)]
pub struct Tower {
    pub tool: &'static str,
    pub cost: i64,
    pub range: i64,
}

pub const PULSE: Tower = Tower { tool: "pulse", cost: 30, range: 5 };
pub const SHIELD: Tower = Tower { tool: "block", cost: 40, range: 3 };
const MISSILE: Tower = Tower { tool: "glider", cost: 50, range: 3 };

impl Player {
    pub fn new(seed: u64, shopping: &'static [Tower]) -> Self {
        let session = Session::start(Mode::shipped("defense").unwrap(), seed, Memory::new());
        Self { session: session.unwrap(), inputs: Vec::new(), shopping, bought: 0 }
    }

    /// Plays until the game is over.
    pub fn play(&mut self, difficulty: &str) -> Recording {
        self.send(Input::Action(difficulty.into()));
        while self.build() {}
        self.send(Input::Action("launch".into()));
        while self.session.game().outcome.is_empty() {
            self.send(Input::Wait(ROUND_TIME));
            // Nobody builds in every round.
            if self.session.game().turns.count % 3 == 0 && !self.fire_missile() {
                self.build();
            }
        }
        crate::common::recording_of("defense", self.session.game().seed, self.inputs.clone())
    }

    fn send(&mut self, input: Input) {
        self.inputs.push(input.clone());
        self.session.send(input);
        assert_eq!(self.session.problem(), None);
    }

    /// Buys the next tower if it can, and puts it beside the way of the most enemies.
    fn build(&mut self) -> bool {
        let Some(tower) = self.shopping.iter().cycle().nth(self.bought).copied() else {
            return false;
        };
        let reserve = if self.has_enough_towers() { MISSILE.cost } else { 0 };
        let built = self.session.game().energy >= tower.cost + reserve
            && self.place(tower, self.sites(tower));
        self.bought += usize::from(built);
        built
    }

    fn has_enough_towers(&self) -> bool {
        let fields = self.session.game().fields_as_data();
        fields["towers"].as_array().unwrap().len() >= TOWERS_BEFORE_MISSILES
    }

    /// Once there are enough towers, spare energy goes on gliders for crowds of enemies.
    fn fire_missile(&mut self) -> bool {
        let game = self.session.game();
        if !self.has_enough_towers() || game.energy < MISSILE.cost {
            return false;
        }
        let fields = game.fields_as_data();
        let enemies = enemies_in(&fields);
        let victims = |site: &Place| {
            enemies.iter().filter(|enemy| steps(**enemy, *site) <= MISSILE.range).count()
        };
        let mut sites = self.free_sites(2);
        sites.retain(|site| fields["countdown"] == 0 && victims(site) >= 3);
        sites.sort_by_cached_key(|site| std::cmp::Reverse(victims(site)));
        self.place(MISSILE, sites)
    }

    /// Clicks on the first site where the ghost is green.
    fn place(&mut self, tower: Tower, sites: Vec<Place>) -> bool {
        if !sites.is_empty() && self.session.game().tool != tower.tool {
            self.send(Input::Tool(tower.tool.into()));
        }
        let site = sites.into_iter().find(|site| self.is_green(*site));
        site.map(|(x, y)| self.send(Input::Click(x, y))).is_some()
    }

    /// The best first. Near the core, a tower serves later waves too.
    fn sites(&self, tower: Tower) -> Vec<Place> {
        let fields = self.session.game().fields_as_data();
        let core = place_of(&fields["core"]);
        let ways: Vec<Place> = enemies_in(&fields).iter().flat_map(|at| way(*at, core)).collect();
        let worth = |site: &Place| {
            let covered = ways.iter().filter(|at| steps(**at, *site) <= tower.range).count() as i64;
            let trampled = ways.iter().any(|at| steps(*at, *site) <= 1);
            (if trampled { covered / 3 } else { covered }) * 100 / (4 + steps(*site, core))
        };
        let mut sites = self.free_sites(ROOM);
        sites.sort_by_cached_key(|site| (-worth(site), steps(*site, core)));
        sites
    }

    /// The places with no live cell within `room` cells.
    fn free_sites(&self, room: i64) -> Vec<Place> {
        let board = &self.session.game().board;
        let cells: Vec<Place> = board.grid.occupied().map(|at| (at.0, at.1)).collect();
        let is_free = |(x, y): &Place| {
            cells.iter().all(|cell| (cell.0 - x).abs().max((cell.1 - y).abs()) > room)
        };
        let row = |y| (1..board.size().width as i64 - 1).map(move |x| (x, y));
        (1..board.size().height as i64 - 1).flat_map(row).filter(is_free).collect()
    }

    fn is_green(&mut self, site: Place) -> bool {
        let view = self.session.view(Screen { pointer: Some(site), ..Screen::default() });
        view.drawings.iter().any(|drawing| {
            matches!(drawing, Drawing::Ghost { colour, .. } if Some(*colour) == Colour::parse("green"))
        })
    }
}

fn place_of(thing: &Data) -> Place {
    (thing["x"].as_i64().unwrap(), thing["y"].as_i64().unwrap())
}

fn enemies_in(fields: &Data) -> Vec<Place> {
    fields["enemies"].as_array().unwrap().iter().map(place_of).collect()
}

fn steps(from: Place, to: Place) -> i64 {
    (from.0 - to.0).abs() + (from.1 - to.1).abs()
}

/// The cells that an enemy will walk through.
fn way(from: Place, core: Place) -> impl Iterator<Item = Place> {
    std::iter::successors(Some(from), move |&(x, y)| {
        let (dx, dy) = (core.0 - x, core.1 - y);
        let next = if dx.abs() > dy.abs() { (x + dx.signum(), y) } else { (x, y + dy.signum()) };
        (next != core).then_some(next)
    })
}
