//! Finds a commented line again in a script that has been edited since.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// How many lines are kept on each side.
const CONTEXT: usize = 12;

/// Lines are compared by this many bytes.
const MAX_LINE_LENGTH: usize = 160;

/// The surroundings are looked for within this many lines of where they were.
const MAX_SHIFT: usize = 400;

/// An edited line is still the line if it is this similar, from 0 to 1.
const MIN_SIMILARITY: f64 = 0.4;

/// A line as it was when it got a comment, with the lines around it. All are without their indent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    /// From 1.
    pub number: usize,
    before: Vec<String>,
    code: String,
    after: Vec<String>,
}

impl Anchor {
    pub fn new(script: &str, number: usize) -> Self {
        let (lines, index) = (lines_of(script), number.saturating_sub(1));
        let owned = |start: usize, count: usize| -> Vec<String> {
            lines.iter().skip(start).take(count).map(|line| (*line).to_owned()).collect()
        };
        Self {
            number,
            before: owned(index.saturating_sub(CONTEXT), index.min(CONTEXT)),
            code: owned(index, 1).concat(),
            after: owned(number, CONTEXT),
        }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    /// The line's number in a script, also if it was moved or edited. `None` if it is gone.
    pub fn find(&self, script: &str) -> Option<usize> {
        let lines = lines_of(script);
        let start = self.number.saturating_sub(MAX_SHIFT).min(lines.len());
        let new = &lines[start..lines.len().min(start + 2 * MAX_SHIFT)];
        let (before, after) = (self.before.iter().rev().take(CONTEXT).rev(), self.after.iter());
        let index = before.len();
        let old = before.chain([&self.code]).chain(after.take(CONTEXT));
        let old: Vec<&str> = old.map(|line| shortened(line)).collect();
        let steps = capture_diff_slices(Algorithm::Myers, &old, new);
        let step = steps.iter().find(|step| step.old_range().contains(&index))?;
        let (was, is) = (step.old_range(), step.new_range());
        let in_place = is.start + index - was.start;
        if step.tag() == DiffTag::Equal {
            return Some(start + in_place + 1);
        }
        let only = |lines: &[&str]| {
            let mut equal = (0..lines.len()).filter(|at| lines[*at] == old[index]);
            equal.next().filter(|_| equal.next().is_none())
        };
        let moved = only(&old).and(only(new));
        let similarity = |at: usize| strsim::normalized_levenshtein(new[at], old[index]);
        let candidates = is.clone().take(2 * CONTEXT).map(|at| (at, similarity(at)));
        let edited =
            candidates.filter(|it| it.1 >= MIN_SIMILARITY).max_by(|a, b| a.1.total_cmp(&b.1));
        // Lines that are all new, such as those of a script that was replaced, tell nothing.
        let is_rewritten = was.len() == is.len() && was.len() < old.len();
        let found = moved.or(edited.map(|(at, _)| at)).or(is_rewritten.then_some(in_place))?;
        Some(start + found + 1)
    }
}

fn lines_of(script: &str) -> Vec<&str> {
    script.lines().map(shortened).collect()
}

fn shortened(line: &str) -> &str {
    let line = line.trim();
    line[..line.floor_char_boundary(MAX_LINE_LENGTH)].trim_end()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPT: &str =
        "fn one(n) {\n    let total = n + 1;\n    total\n}\n\nfn two(n) {\n    n * 2\n}\n";

    #[test]
    fn a_comment_follows_its_line() {
        let line = "    let total = n + 1;\n";
        let cases = [
            (SCRIPT.to_owned(), Some(2)),
            (format!("// a\n// b\n{SCRIPT}"), Some(4)),
            (SCRIPT.replace("    ", "\t"), Some(2)),
            (SCRIPT.replace(line, "    print(n);\n    let total = n - 10;\n"), Some(3)),
            (SCRIPT.replace(line, "    x\n"), Some(2)),
            (
                SCRIPT.replace(line, "").replace("    n * 2\n", &format!("    n * 2\n{line}")),
                Some(7),
            ),
            (SCRIPT.replace(line, ""), None),
            ("a\nb\nc\nd\ne\nf\ng\nh\n".to_owned(), None),
            (String::new(), None),
        ];
        for (script, expected) in cases {
            assert_eq!(Anchor::new(SCRIPT, 2).find(&script), expected, "{script}");
        }
    }

    #[test]
    fn of_equal_lines_the_surroundings_tell_which_is_meant() {
        let longer = format!("fn zero() {{\n    0\n}}\n\n{SCRIPT}");
        assert_eq!(Anchor::new(SCRIPT, 4).find(&longer), Some(8));
        assert_eq!(Anchor::new(SCRIPT, 8).find(&longer), Some(12));
    }

    #[test]
    fn a_number_outside_the_script_finds_nothing() {
        assert_eq!(Anchor::new("", usize::MAX).find(SCRIPT), None);
    }
}
