//! Lessons. Most tests use the lesson that `lesson new` makes.

mod checks;
mod discovery;
mod failures;
mod kinds;
pub mod media;
mod mutation;
pub mod primer;
mod progress;
mod shipped;
mod steps;
mod verify;

use lifelab::classroom::lessons;
use lifelab::lesson::{Lesson, Report, Work};
use lifelab::workspace::Workspace;

use crate::common::{Desk, repository};

pub const PLANT: &str = "garden/01_plant_a_row.rhai";
pub const COUNT: &str = "garden/02_count_a_row.rhai";
pub const HELPERS: &str = "garden/helpers.rhai";

/// A workspace with the lesson "garden", more solutions for it, and the student's starters.
pub struct Garden {
    pub workspace: Workspace,
}

impl Garden {
    pub fn new() -> Self {
        Self::within(Workspace::in_memory())
    }

    pub fn on(desk: &Desk) -> Self {
        Self::within(Workspace::on_disk(desk.path("work")))
    }

    pub fn within(workspace: Workspace) -> Self {
        Lesson::create(&workspace, &Default::default(), "garden").unwrap();
        let garden = Self { workspace };
        let solutions = Workspace::on_disk(repository("tests/cases/garden"));
        for path in solutions.list("") {
            garden.author(&path, &solutions.read(&path).unwrap().unwrap());
        }
        lessons::prepare(&garden.workspace, &garden.lesson()).unwrap();
        garden
    }

    pub fn lesson(&self) -> Lesson {
        Lesson::load(&self.workspace, "garden").unwrap()
    }

    pub fn read(&self, path: &str) -> String {
        self.workspace.read(path).unwrap().unwrap()
    }

    pub fn write(&self, path: &str, text: &str) -> &Self {
        self.workspace.write(path, text).unwrap();
        self
    }

    /// A file of the lesson itself.
    pub fn source(&self, path: &str) -> String {
        self.read(&format!("lessons/garden/{path}"))
    }

    pub fn author(&self, path: &str, text: &str) -> &Self {
        self.write(&format!("lessons/garden/{path}"), text)
    }

    /// Gives the student the second correct solution of both steps.
    pub fn solve(&self) -> &Self {
        self.write(PLANT, &self.source("01-plant-a-row/other.rhai"));
        self.write(COUNT, &self.source("02-count-a-row/other.rhai"))
    }

    pub fn work(&self) -> Work {
        Work::load(&self.workspace, &self.lesson())
    }

    pub fn check(&self, step: &str) -> Report {
        let lesson = self.lesson();
        lesson.job(lesson.find(step).unwrap(), &self.work()).run()
    }

    /// Makes the first step an extension called "extra" as well.
    pub fn add_extension(&self) -> &Self {
        let renamed = |path: &str| self.read(path).replace("plant_row", "extra");
        for path in self.workspace.list("lessons/garden/01-plant-a-row") {
            self.write(&path.replace("01-plant-a-row", "extensions/extra"), &renamed(&path));
        }
        self.author(
            "mode/extensions/extra.rhai",
            &renamed("lessons/garden/mode/steps/01_plant_a_row.rhai"),
        );
        lessons::prepare(&self.workspace, &self.lesson()).unwrap();
        self
    }
}

/// All sentences of all failures.
pub fn said(report: &Report) -> String {
    report.failures().flat_map(|(_, failure)| failure.lines()).collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in\n{text}");
}
