//! Any order of edits and imports among three machines, held to a model that remembers everything.

use std::collections::{BTreeMap, BTreeSet};

use lifelab::classroom::{Conflict, HandIn, SetAside};
use lifelab::lesson::{Journal, JournalEntry, MAIN_LESSON, Progress};
use lifelab::mode::memory;
use lifelab::workspace::Workspace;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const STEP: &str = "06-move-enemies";
const ANSWER: &str = "cell-defense/answers/06-move-enemies/prediction.txt";
const KEYS: [&str; 3] = ["cell-defense/00_warm_up.rhai", "bots/mine.rhai", ANSWER];

#[derive(Clone, Debug)]
enum Move {
    Edit {
        machine: usize,
        key: usize,
    },
    /// Opens a hint, asks the assistant, sets a score and makes a level.
    Collect {
        machine: usize,
        amount: usize,
    },
    Carry {
        from: usize,
        to: usize,
    },
    /// Imports one of the files made so far, however old.
    ImportOld {
        file: usize,
        to: usize,
    },
    Pick {
        machine: usize,
        version: usize,
    },
}

/// A version with all that its author had seen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Version {
    text: String,
    seen: BTreeSet<usize>,
}

/// By key, the places in `World::versions` of all versions that a copy has heard of.
type Knowledge = BTreeMap<&'static str, BTreeSet<usize>>;

struct World {
    machines: [(Workspace, Knowledge); 3],
    versions: Vec<Version>,
    files: Vec<(HandIn, Knowledge)>,
    collected: usize,
}

fn text_in(workspace: &Workspace, key: &str) -> Option<String> {
    if key != ANSWER {
        return workspace.read(key).unwrap();
    }
    let answer = Progress::load(workspace, MAIN_LESSON).unwrap().steps.remove(STEP)?.prediction;
    Some(answer).filter(|answer| !answer.is_empty())
}

/// The text in use, and those that wait for a choice.
fn on_offer(workspace: &Workspace, key: &str) -> BTreeSet<String> {
    let conflict = Conflict::all(workspace).unwrap().into_iter().find(|it| it.key == key);
    let others = conflict.into_iter().flat_map(|it| it.versions);
    others.map(|files| files[key].as_text().to_owned()).chain(text_in(workspace, key)).collect()
}

/// The hints, the questions, the best score and the levels.
fn collection(workspace: &Workspace) -> (usize, Journal, Option<u64>, BTreeSet<String>) {
    let done =
        Progress::load(workspace, MAIN_LESSON).unwrap().steps.remove(STEP).unwrap_or_default();
    let remembered = memory::load(workspace, "m");
    let levels = remembered.get("levels").and_then(|it| it.as_array()).into_iter().flatten();
    (
        done.hints,
        Journal::load(workspace, MAIN_LESSON).unwrap(),
        remembered.get("best").and_then(|it| it.as_u64()),
        levels.map(ToString::to_string).collect(),
    )
}

impl World {
    fn new() -> Self {
        let machines = [(); 3].map(|()| {
            let workspace = Workspace::in_memory();
            workspace.write("patterns/p.rle", "o!").unwrap();
            (workspace, Knowledge::new())
        });
        Self { machines, versions: Vec::new(), files: Vec::new(), collected: 0 }
    }

    /// The versions on a machine that no other there has seen.
    fn newest(&self, machine: usize, key: &str) -> Vec<usize> {
        let known = self.machines[machine].1.get(key).cloned().unwrap_or_default();
        let is_seen =
            |place: &usize| known.iter().any(|it| self.versions[*it].seen.contains(place));
        known.iter().copied().filter(|place| !is_seen(place)).collect()
    }

    fn add_version(
        &mut self,
        machine: usize,
        key: &'static str,
        text: String,
        parents: Vec<usize>,
    ) {
        let seen = parents.iter().flat_map(|it| self.versions[*it].seen.iter().chain([it]));
        let version = Version { text, seen: seen.copied().collect() };
        // The same choice on two machines is one version.
        let place =
            self.versions.iter().position(|it| *it == version).unwrap_or(self.versions.len());
        self.versions.push(version);
        self.machines[machine].1.entry(key).or_default().insert(place);
    }

    fn play(&mut self, step: &Move) {
        match *step {
            Move::Edit { machine, key } => self.edit(machine, KEYS[key]),
            Move::Collect { machine, amount } => self.collect(machine, amount),
            Move::Carry { from, to } => {
                let (workspace, knowledge) = &self.machines[from];
                let file = HandIn::collect(workspace, "A").unwrap().0.to_json();
                self.files.push((HandIn::from_bytes(file.as_bytes()).unwrap(), knowledge.clone()));
                self.import(self.files.len() - 1, to);
            }
            Move::ImportOld { .. } if self.files.is_empty() => {}
            Move::ImportOld { file, to } => self.import(file % self.files.len(), to),
            Move::Pick { machine, version } => self.pick(machine, version),
        }
    }

    fn edit(&mut self, machine: usize, key: &'static str) {
        let (workspace, text) = (&self.machines[machine].0, format!("// {}", self.versions.len()));
        let mut parents = self.newest(machine, key);
        parents.retain(|it| Some(&self.versions[*it].text) == text_in(workspace, key).as_ref());
        let answer =
            |it: &mut Progress| it.steps.entry(STEP.into()).or_default().prediction = text.clone();
        match key {
            ANSWER => drop(Progress::update(workspace, MAIN_LESSON, answer).unwrap()),
            _ => workspace.write(key, &text).unwrap(),
        }
        self.add_version(machine, key, text, parents);
    }

    fn collect(&mut self, machine: usize, amount: usize) {
        self.collected += 1;
        let workspace = &self.machines[machine].0;
        let (hints, journal, best, _) = collection(workspace);
        let open =
            |it: &mut Progress| it.steps.entry(STEP.into()).or_default().hints = hints.max(amount);
        Progress::update(workspace, MAIN_LESSON, open).unwrap();
        // The machines' clocks disagree.
        let asked = journal.time_after_all((1000 * (3 - machine) + self.collected) as u64);
        let entry = JournalEntry {
            asked,
            question: format!("{}?", self.collected),
            ..JournalEntry::default()
        };
        Journal::update(workspace, MAIN_LESSON, |it| it.entries.push(entry)).unwrap();
        let mut remembered = memory::load(workspace, "m");
        remembered.insert("best".into(), best.unwrap_or(0).max(amount as u64).into());
        let levels = remembered.entry("levels".into()).or_insert(serde_json::json!([]));
        levels.as_array_mut().unwrap().push(self.collected.into());
        memory::store(workspace, "m", remembered).unwrap();
    }

    fn import(&mut self, file: usize, to: usize) {
        let ((file, news), (workspace, knowledge)) = (&self.files[file], &mut self.machines[to]);
        file.import(workspace).unwrap();
        for (key, versions) in news {
            knowledge.entry(key).or_default().extend(versions);
        }
        for key in KEYS {
            let newest = self.newest(to, key).into_iter().map(|it| self.versions[it].text.clone());
            assert_eq!(on_offer(&self.machines[to].0, key), newest.collect(), "{key}");
        }
    }

    fn pick(&mut self, machine: usize, version: usize) {
        let workspace = self.machines[machine].0.clone();
        for conflict in Conflict::all(&workspace).unwrap() {
            let key = KEYS.into_iter().find(|key| *key == conflict.key).unwrap();
            let offered = on_offer(&workspace, key);
            conflict.pick(&workspace, version % conflict.versions.len()).unwrap();
            let picked = text_in(&workspace, key).unwrap();
            let aside = SetAside::all(&workspace).into_iter().filter(|it| it.key == key);
            let kept = aside.map(|it| it.files[key].as_text().to_owned()).chain([picked.clone()]);
            assert!(offered.is_subset(&kept.collect()), "{key}");
            self.add_version(machine, key, picked, self.newest(machine, key));
        }
    }

    fn carry_round(&mut self) {
        for (from, to) in [(0, 1), (1, 2), (2, 0), (0, 1)] {
            self.play(&Move::Carry { from, to });
        }
    }
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let machine = || 0..3_usize;
    let one = prop_oneof![
        4 => (machine(), 0..KEYS.len()).prop_map(|(machine, key)| Move::Edit { machine, key }),
        1 => (machine(), 1..50_usize).prop_map(|(machine, amount)| Move::Collect { machine, amount }),
        4 => (machine(), machine()).prop_map(|(from, to)| Move::Carry { from, to }),
        1 => (0..50_usize, machine()).prop_map(|(file, to)| Move::ImportOld { file, to }),
        1 => (machine(), 0..3_usize).prop_map(|(machine, version)| Move::Pick { machine, version }),
    ];
    prop::collection::vec(one, 0..40)
}

fn config() -> ProptestConfig {
    let cases = std::env::var("LIFELAB_JOIN_CASES").map_or(64, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config())]

    /// After each import, exactly the versions that nothing has replaced are on offer.
    #[test]
    fn no_version_is_lost_and_all_machines_end_the_same(moves in moves(), choice in 0..3_usize) {
        let mut world = World::new();
        moves.iter().for_each(|step| world.play(step));
        world.carry_round();
        world.play(&Move::Pick { machine: 0, version: choice });
        world.carry_round();
        let amounts = moves.iter().filter_map(|it| match it {
            Move::Collect { amount, .. } => Some(*amount),
            _ => None,
        });
        let (first, most) = (&world.machines[0].0, amounts.max());
        let (hints, journal, best, levels) = collection(first);
        prop_assert_eq!((hints, best), (most.unwrap_or(0), most.map(|it| it as u64)));
        prop_assert_eq!([journal.entries.len(), levels.len()], [world.collected; 2]);
        for (workspace, _) in &world.machines {
            prop_assert_eq!(Conflict::all(workspace).unwrap(), []);
            prop_assert_eq!(KEYS.map(|key| text_in(workspace, key)), KEYS.map(|key| text_in(first, key)));
            prop_assert_eq!(collection(workspace), collection(first));
        }
    }

    #[test]
    fn joining_twice_or_in_another_order_gives_the_same(moves in moves()) {
        let mut world = World::new();
        moves.iter().for_each(|step| world.play(step));
        let files = world.machines.each_ref().map(|(it, _)| HandIn::collect(it, "A").unwrap().0);
        let joined = |order: &[usize]| {
            let workspace = Workspace::in_memory();
            order.iter().for_each(|file| drop(files[*file].import(&workspace).unwrap()));
            let all = HandIn::collect(&workspace, "A").unwrap().0;
            assert!(files.iter().all(|file| all.covers(file)));
            (KEYS.map(|key| on_offer(&workspace, key)), collection(&workspace))
        };
        let once = joined(&[0, 1, 2]);
        prop_assert_eq!(&joined(&[2, 1, 0]), &once);
        prop_assert_eq!(&joined(&[1, 0, 0, 2, 1, 2]), &once);
    }
}
