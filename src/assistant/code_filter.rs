//! Takes the code out of an answer, whatever the model was asked to do.
//!
//! The answer is judged a sentence at a time, and a sentence only once it is whole. So what is
//! shown of a growing answer only ever grows, however the stream was cut into pieces.

use super::answer::Fences;
use crate::analysis::tokens::{Kind, Token, tokenise};
use crate::tr;

/// Room for a name such as `game.is_alive(x, y)`, but not for a formula.
const MAX_TOKENS_INLINE: usize = 8;

const ASSIGNMENTS: [&str; 6] = ["=", "+=", "-=", "*=", "/=", "%="];

/// While the answer is not whole, its unfinished last sentence is held back.
pub fn without_code(answer: &str, is_whole: bool) -> String {
    let (mut shown, mut fences) = (String::new(), Fences::default());
    let (mut braces, mut is_withholding) = (0_usize, false);
    for line in answer.split_inclusive('\n') {
        if line.trim().is_empty() {
            braces = 0;
        }
        let mut is_code = braces > 0 || is_indented(line);
        for sentence in sentences(line, is_whole) {
            is_code |= fences.read(sentence) || fences.is_open() || looks_like_code(sentence);
            if sentence.trim().is_empty() {
                shown += if is_withholding { "" } else { sentence };
            } else if is_code {
                braces += sentence.matches('{').count();
                braces = braces.saturating_sub(sentence.matches('}').count());
                if !std::mem::replace(&mut is_withholding, true) {
                    shown +=
                        &(tr!("[Code withheld: in this step the assistant only explains.]") + "\n");
                }
            } else {
                is_withholding = false;
                shown += &without_inline_code(sentence);
            }
        }
    }
    shown
}

fn sentences(line: &str, is_whole: bool) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    let (mut in_ticks, mut before) = (false, ' ');
    for (at, letter) in line.char_indices() {
        in_ticks ^= letter == '`';
        if letter == '\n' || letter == ' ' && ".?!".contains(before) && !in_ticks {
            sentences.extend(line.get(start..=at));
            start = at + 1;
        }
        before = letter;
    }
    sentences.extend(line.get(start..).filter(|rest| is_whole && !rest.is_empty()));
    sentences
}

/// An item of a list within a list is indented too.
fn is_indented(line: &str) -> bool {
    let unnumbered = line.trim_start().trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_item = ["- ", "* ", ". "].iter().any(|sign| unnumbered.starts_with(sign));
    (line.starts_with("    ") || line.starts_with('\t')) && !is_item
}

/// Judges what stands outside back-ticks.
fn looks_like_code(sentence: &str) -> bool {
    let words = sentence.split('`').step_by(2).collect::<Vec<_>>().join(" it ");
    let words = words.trim();
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let calls =
        words.match_indices('(').filter(|(at, _)| words.split_at(*at).0.ends_with(is_in_name));
    let comparisons = ["==", "!=", "<=", ">="].map(|sign| words.matches(sign).count());
    let signs = calls.count() + comparisons.iter().sum::<usize>();
    let is_certain = ["{", "}", "&&", "||", "+=", "-=", "*=", "/=", ");", "<pre", "<code"];
    let is_word = |word: &&str| {
        word.trim_matches(['.', ',', ':', '*', '?', '!']).chars().all(char::is_alphabetic)
    };
    let spaced: Vec<&str> = words.split_whitespace().collect();
    let reads_as_prose = spaced.windows(3).any(|three| three.iter().all(is_word));
    let has_operator =
        signs > 0 || words.contains(['=', '[']) || words.contains(" < ") || words.contains(" > ");
    is_certain.iter().any(|sign| words.contains(sign))
        || signs > 1
        || words.contains('=') && words.contains(';')
        || !reads_as_prose && (has_operator || words.ends_with(';'))
}

fn without_inline_code(sentence: &str) -> String {
    let pieces = sentence.split('`').enumerate().map(|(index, piece)| match index % 2 {
        1 if is_more_than_a_name(piece) && piece.ends_with('\n') => "…\n",
        1 if is_more_than_a_name(piece) => "…",
        _ => piece,
    });
    pieces.collect::<Vec<_>>().join("`")
}

fn is_more_than_a_name(code: &str) -> bool {
    let tokens = tokenise(code);
    let makes_a_statement =
        |token: &Token| ASSIGNMENTS.contains(&token.text) || [";", "{"].contains(&token.text);
    tokens.len() > MAX_TOKENS_INLINE
        || tokens.len() > 2 && tokens.iter().any(makes_a_statement)
        || tokens.iter().any(|token| token.kind == Kind::Comment && token.text.len() > 2)
}
