//! The half of a rule string that says when a cell is born, or when it survives.

use std::fmt;
use std::sync::LazyLock;

use ca_rules::ParseNtLife;

use crate::pattern::error::{PatternError, cannot_run, unknown_rule};
use crate::tr;

/// Hensel's letters for the arrangements of 0 to 8 live neighbours.
const LETTERS: [&str; 9] =
    ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""];

/// For each count of live neighbours, one bit for each of its [`LETTERS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Condition([u16; 9]);

impl Condition {
    /// Reads `23` or `2-a3ce`, in small letters. An error quotes `rule`, which it is part of.
    pub fn parse(text: &str, neighbours: usize, rule: &str) -> Result<Self, PatternError> {
        let mut condition = Self::default();
        let mut rest = text;
        while let Some(digit) = rest.chars().next() {
            let count = digit.to_digit(10).ok_or_else(|| unknown_rule(rule))? as usize;
            if count > neighbours {
                let cause = tr!("a cell has only {count} neighbours.", count = neighbours);
                return Err(cannot_run(rule, &cause));
            }
            rest = &rest[1..];
            let (letters, tail) =
                rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
            condition.0[count] |= match letters.strip_prefix('-') {
                _ if letters.is_empty() => all(count),
                Some("") => return Err(unknown_rule(rule)),
                Some(excluded) => all(count) & !named(count, excluded, rule)?,
                None => named(count, letters, rule)?,
            };
            rest = tail;
        }
        Ok(condition)
    }

    pub fn of_counts(counts: impl Iterator<Item = usize>) -> Self {
        let mut condition = Self::default();
        counts.for_each(|count| condition.0[count] = all(count));
        condition
    }

    /// The counts for which it holds in at least one arrangement.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        (0..9).filter(|count| self.0[*count] != 0)
    }

    pub fn depends_on_count_alone(&self) -> bool {
        self.counts().all(|count| self.0[count] == all(count))
    }

    /// Bit `i` of `alive` is the neighbour in `DIRECTIONS[i]`.
    pub fn holds(&self, alive: u8) -> bool {
        self.0[alive.count_ones() as usize] >> LETTER_OF[usize::from(alive)] & 1 == 1
    }
}

/// The shortest spelling, with the letters in alphabetical order.
impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for count in self.counts() {
            let letters = |wanted: u16| -> String {
                let chosen = LETTERS[count]
                    .char_indices()
                    .filter(|(bit, _)| self.0[count] >> bit & 1 == wanted);
                chosen.map(|(_, letter)| letter).collect()
            };
            match (letters(1), letters(0)) {
                (_, excluded) if excluded.is_empty() => write!(out, "{count}")?,
                (included, excluded) if included.len() > excluded.len() + 1 => {
                    write!(out, "{count}-{excluded}")?
                }
                (included, _) => write!(out, "{count}{included}")?,
            }
        }
        Ok(())
    }
}

fn all(count: usize) -> u16 {
    (1 << LETTERS[count].len().max(1)) - 1
}

fn named(count: usize, letters: &str, rule: &str) -> Result<u16, PatternError> {
    letters.chars().try_fold(0, |bits, letter| match LETTERS[count].find(letter) {
        Some(bit) => Ok(bits | 1 << bit),
        None if LETTERS[4].contains(letter) => {
            let cause = tr!("the letter “{letter}” cannot follow {count}.", letter, count);
            Err(cannot_run(rule, &cause))
        }
        None => Err(unknown_rule(rule)),
    })
}

/// For each arrangement, its letter's place in [`LETTERS`].
static LETTER_OF: LazyLock<[u8; 256]> = LazyLock::new(|| {
    /// The bit that `ca_rules` uses for each of our directions. It goes row by row, downwards.
    const THEIR_BIT: [u8; 8] = [6, 5, 3, 0, 1, 2, 4, 7];
    let ours = |theirs: u8| {
        (0..8).map(|bit| usize::from(theirs >> THEIR_BIT[bit] & 1) << bit).sum::<usize>()
    };
    let mut table = [0; 256];
    for (count, letters) in LETTERS.iter().enumerate() {
        for (place, letter) in letters.char_indices() {
            let births = Births::parse_rule(&format!("B{count}{letter}/S")).map(|births| births.0);
            births.into_iter().flatten().for_each(|theirs| table[ours(theirs)] = place as u8);
        }
    }
    table
});

struct Births(Vec<u8>);

impl ParseNtLife for Births {
    fn from_bs(births: Vec<u8>, _: Vec<u8>) -> Self {
        Self(births)
    }
}
