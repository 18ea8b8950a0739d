//! What ships is sound.

use lifelab::lesson::{CheckJob, in_parallel};
use lifelab::mode;
use lifelab::workspace::Workspace;

use super::said;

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
