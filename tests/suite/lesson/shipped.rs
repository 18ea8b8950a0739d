//! What ships is sound.

use lifelab::lesson::{self, CheckJob, Lesson, in_parallel};
use lifelab::mode;
use lifelab::workspace::Workspace;

use super::said;

#[test]
fn the_shipped_lessons_verify() {
    for name in lesson::shipped_names() {
        let findings = Lesson::load(&Workspace::in_memory(), &name).unwrap().verify(0);
        let findings: Vec<String> = findings.iter().map(ToString::to_string).collect();
        assert!(findings.is_empty(), "{}", findings.join("\n"));
    }
}

#[test]
fn the_shipped_modes_pass_their_own_checks() {
    let workspace = Workspace::in_memory();
    for name in mode::names(&workspace) {
        let jobs = CheckJob::of_mode(&workspace, &name).unwrap();
        for (job, report) in jobs.iter().zip(in_parallel(&jobs, CheckJob::run)) {
            assert_eq!(said(&report), "", "{}", job.checks.name);
        }
    }
}
