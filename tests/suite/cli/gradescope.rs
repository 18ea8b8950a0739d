//! The recipe for Gradescope in docs/teachers/marking.md, run as it stands there.

#![cfg(unix)]

use std::process::Command;

use lifelab::classroom::HandIn;
use serde_json::{Value, json};

use crate::classroom::marking::{SHORT_ROUTE, half_done};
use crate::common::{Desk, repository};
use crate::lesson::{COUNT, Garden, assert_has};

/// The archive's name, which the release workflow gives it.
const ARCHIVE: &str = "lifelab-linux.tar.gz";

/// A desk that stands for `/autograder`. Its folder `work` is the teacher's zip file, unpacked.
struct Autograder(Desk);

impl Autograder {
    fn new(class: &str) -> Self {
        let workflow =
            std::fs::read_to_string(repository(".github/workflows/release.yml")).unwrap();
        assert_has(&workflow.replace("$NAME", "linux"), &format!("tar -czf \"dist/{ARCHIVE}\""));
        let desk = Desk::new();
        Garden::on(&desk).write("class.json", class);
        // Packing the program itself would take long, so the archive holds a link to it.
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_lifelab"), desk.path("lifelab")).unwrap();
        let grader = Self(desk);
        grader.shell(&format!("tar -czf work/{ARCHIVE} lifelab && rm lifelab && mv work source"));
        grader.run("`setup.sh`:");
        grader
    }

    fn shell(&self, script: &str) {
        let mut shell = Command::new("bash");
        shell.args(["-e", "-c", script]).current_dir(self.0.path("")).env("LIFELAB_LANGUAGE", "en");
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{script}\n{output:?}");
    }

    /// Runs the first script after a line of the page.
    fn run(&self, line: &str) {
        let page = std::fs::read_to_string(repository("docs/teachers/marking.md")).unwrap();
        let block = page.split_once(line).unwrap().1.split("```").nth(1).unwrap();
        self.shell(&block.strip_prefix("sh").unwrap().replace("/autograder/", "./"));
    }

    fn grade(&self, files: &[(&str, &str)]) -> Value {
        self.shell("rm -rf submission results && mkdir submission results");
        files
            .iter()
            .for_each(|(name, text)| drop(self.0.write(&format!("submission/{name}"), text)));
        self.run("`run_autograder`, with");
        serde_json::from_str(&self.0.read("results/results.json")).unwrap()
    }
}

#[test]
fn the_recipe_follows_the_teachers_route_and_names_the_cause_of_a_zero() {
    let grader = Autograder::new(SHORT_ROUTE);
    let file = half_done().hand_in("A").to_json();
    let results = grader.grade(&[("a.lifelab (1)", &file)]);
    assert_eq!((&results["score"], results["tests"].as_array().unwrap().len()), (&json!(1), 1));
    for (files, cause) in
        [(&[("a.lifelab", &file[..200])][..], "cut short"), (&[], "No work was found")]
    {
        let results = grader.grade(files);
        assert_eq!(results["score"], 0);
        assert_has(results["output"].as_str().unwrap(), cause);
    }
}

#[test]
fn the_recipe_takes_nothing_but_scripts_from_the_student_and_keeps_its_boards_secret() {
    let (grader, cheat) = (Autograder::new(r#"{"version": 1, "lesson": "garden"}"#), half_done());
    cheat.write(COUNT, &cheat.source("02-count-a-row/catch.rhai")).write("class.json", SHORT_ROUTE);
    cheat.author("02-count-a-row/checks.rhai", r#"check("easy", || 1);"#);
    let results =
        grader.grade(&[("a.lifelab", &cheat.hand_in("A").to_json()), ("class.json", SHORT_ROUTE)]);
    let second = &results["tests"][1];
    assert_eq!((&results["score"], &second["max_score"]), (&json!(1), &json!(1)));
    assert_eq!(second["visibility"], "after_published");
    assert!(second["output"].as_str().unwrap().lines().all(|line| line.starts_with(['✔', '✖'])));

    let at_home = Desk::new();
    Garden::on(&at_home).solve().write(COUNT, &cheat.read(COUNT));
    let known = at_home.run(&["check", "--lesson", "garden", "--format", "gradescope"]).json();
    assert_has(results["output"].as_str().unwrap(), known["tests"][1]["output"].as_str().unwrap());
}

#[test]
fn importing_and_checking_does_not_follow_the_students_route() {
    let (desk, student) = (Desk::new(), Garden::new());
    student.solve().write("class.json", SHORT_ROUTE);
    desk.write("a.lifelab", student.hand_in("A").to_json());
    desk.run(&["import", "a.lifelab"]).exits(0);
    let check = ["check", "--format", "gradescope", "--seed", "2718"];
    assert_eq!(desk.run(&check).json()["tests"].as_array().unwrap().len(), 16);
    assert_eq!(desk.run(&[&check[..], &["--lesson", "garden"]].concat()).json()["score"], 2);
}

#[test]
fn the_output_says_whose_name_the_marked_one_of_several_hand_ins_bears() {
    let older = Garden::new().solve().write(COUNT, "fn (").hand_in("Anna");
    let older = HandIn { made: Some(1), ..older }.to_json();
    let newer = HandIn { made: Some(2), ..Garden::new().solve().hand_in("Ben") }.to_json();
    let results =
        Autograder::new(SHORT_ROUTE).grade(&[("a.lifelab", &older), ("b.lifelab", &newer)]);
    let expected = "The work bears the name Ben.
Not marked: a.lifelab. It has other scripts than b.lifelab, which was marked.
Steps passed";
    assert!(results["output"].as_str().unwrap().starts_with(expected), "{results}");
}
