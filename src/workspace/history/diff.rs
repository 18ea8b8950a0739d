//! The lines in which two texts differ.

use similar::{Algorithm, ChangeTag, capture_diff_slices};

/// Beyond this many lines, finding the smallest difference could hold up the window.
const MAX_COMPARED: usize = 4_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiffLine {
    pub change: LineChange,
    /// Without its line end.
    pub text: String,
    /// Counted from 1; `None` where that text does not have the line.
    pub old_number: Option<usize>,
    pub new_number: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineChange {
    Same,
    Removed,
    Added,
}

/// All lines of both texts, in reading order.
pub fn diff(old: &str, new: &str) -> Vec<DiffLine> {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let steps = match old.len() + new.len() {
        ..=MAX_COMPARED => capture_diff_slices(Algorithm::Myers, &old, &new),
        _ => one_replacement(&old, &new),
    };
    let changes = steps.iter().flat_map(|step| step.iter_changes(&old, &new));
    changes
        .map(|line| DiffLine {
            change: match line.tag() {
                ChangeTag::Equal => LineChange::Same,
                ChangeTag::Delete => LineChange::Removed,
                ChangeTag::Insert => LineChange::Added,
            },
            text: (*line.value_ref()).to_owned(),
            old_number: line.old_index().map(|index| index + 1),
            new_number: line.new_index().map(|index| index + 1),
        })
        .collect()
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
