//! The lines in which two texts differ.

use similar::{Algorithm, Change, capture_diff_slices};

/// Beyond this many lines, finding the smallest difference could hold up the window.
const MAX_COMPARED: usize = 4_000;

/// All lines of both texts, in reading order and without their line ends.
pub fn diff<'a>(old: &'a str, new: &'a str) -> Vec<Change<&'a str>> {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let steps = match old.len() + new.len() {
        ..=MAX_COMPARED => capture_diff_slices(Algorithm::Myers, &old, &new),
        _ => one_replacement(&old, &new),
    };
    steps.iter().flat_map(|step| step.iter_changes(&old, &new)).collect()
}

/// Everything between the common start and the common end counts as replaced.
fn one_replacement(old: &[&str], new: &[&str]) -> Vec<similar::DiffOp> {
    use similar::DiffOp::{Equal, Replace};
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let from_the_end = old[start..].iter().rev().zip(new[start..].iter().rev());
    let end = from_the_end.take_while(|(a, b)| a == b).count();
    let (old_len, new_len) = (old.len() - start - end, new.len() - start - end);
    vec![
        Equal { old_index: 0, new_index: 0, len: start },
        Replace { old_index: start, old_len, new_index: start, new_len },
        Equal { old_index: old.len() - end, new_index: new.len() - end, len: end },
    ]
}
