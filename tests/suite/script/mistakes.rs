//! Each script in `tests/cases/mistakes` has one mistake, and what is said about it lies beside it.
//! `LIFELAB_UPDATE=1 cargo test mistakes` writes those texts anew; read the diff.

use std::fs;
use std::path::PathBuf;

use lifelab::base::{Diagnostic, Source, render};

use super::played;
use crate::common::repository;

pub fn cases() -> Vec<(PathBuf, Source)> {
    let entries = fs::read_dir(repository("tests/cases/mistakes")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "rhai"));
    paths.sort();
    let source = |path: &PathBuf| {
        Source::new(path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(path).unwrap())
    };
    paths.into_iter().map(|path| (path.clone(), source(&path))).collect()
}

/// What the editor says, and then what running says if that is something else.
pub fn problems(source: &Source) -> Vec<Diagnostic> {
    let mut problems =
        lifelab::analysis::lint(std::slice::from_ref(source), &lifelab::check::environment());
    if let Err(error) = played(source.clone()) {
        problems.retain(|said| Diagnostic { severity: error.severity, ..said.clone() } != error);
        problems.push(error);
    }
    problems
}

#[test]
fn each_mistake_gets_its_message() {
    let mut wrong = String::new();
    for (path, source) in cases() {
        let say = |problem: &Diagnostic| {
            render(problem, false) + if problem.fix.is_some() { "(with a fix)\n" } else { "" }
        };
        let said: String = problems(&source).iter().map(say).collect();
        let expected = path.with_extension("txt");
        if std::env::var_os("LIFELAB_UPDATE").is_some() {
            fs::write(&expected, &said).unwrap();
        }
        if said.is_empty() || fs::read_to_string(&expected).ok().as_ref() != Some(&said) {
            wrong.extend(["\n", &source.name, ":\n", &said]);
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
    assert!(cases().len() >= 60);
}
