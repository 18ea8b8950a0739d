//! A script's text with its tokens, and the questions that hints ask about them.

use std::iter::successors;
use std::ops::Range;

use rhai::Position;

use super::tokens::{Kind, Token, partners, tokenise};
use crate::base::{Diagnostic, Source};
use crate::tr;

/// Tokens are named by their index. Comments are left out, and any index is safe to ask about.
pub struct Code<'a> {
    pub source: &'a Source,
    tokens: Vec<Token<'a>>,
    partners: Vec<Option<usize>>,
    /// For each token, the innermost bracket that is open at it.
    parents: Vec<Option<usize>>,
    /// The tokens `fn`.
    functions: Vec<usize>,
    line_starts: Vec<usize>,
}

impl<'a> Code<'a> {
    pub fn of(source: &'a Source) -> Self {
        let mut tokens = tokenise(&source.text);
        tokens.retain(|token| token.kind != Kind::Comment);
        // Between two gaps, a piece of a text has no quotes, and the `,` of `${x},${y}` would read
        // as a symbol. So it begins with the `}` before it.
        for token in &mut tokens {
            if token.kind == Kind::Text && source.text[token.end()..].starts_with("${") {
                let start = token.start - usize::from(source.text[..token.start].ends_with('}'));
                (token.text, token.start) = (&source.text[start..token.end()], start);
            }
        }
        let after_breaks = source.text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(after_breaks).collect();
        let partners = partners(&tokens);
        let mut parents: Vec<Option<usize>> = vec![None];
        for (at, token) in tokens.iter().enumerate() {
            parents.push(match token.kind {
                Kind::Open => Some(at),
                _ => parents[partners[at].unwrap_or(at)],
            });
        }
        let functions = (0..tokens.len()).filter(|at| tokens[*at].text == "fn").collect();
        Self { source, tokens, partners, parents, functions, line_starts }
    }

    pub fn indices(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    /// The token's text, or "" if there is no such token.
    pub fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The text of the token before.
    pub fn before(&self, index: usize) -> &'a str {
        self.text(index.wrapping_sub(1))
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == kind)
    }

    /// Whether the tokens from `index` on are these. `NAME` stands for any name.
    pub fn reads(&self, index: usize, pattern: &[&str]) -> bool {
        let fits = |(offset, wanted): (usize, &&str)| match (index.checked_add(offset), *wanted) {
            (Some(index), "NAME") => self.is(index, Kind::Name),
            (index, _) => index.is_some_and(|index| self.text(index) == *wanted),
        };
        pattern.iter().enumerate().all(fits)
    }

    pub fn partner(&self, index: usize) -> Option<usize> {
        *self.partners.get(index)?
    }

    /// The token's bytes. Past the last token this is the empty range at its end.
    pub fn span(&self, index: usize) -> Range<usize> {
        let end = self.tokens.last().map_or(0, Token::end);
        self.tokens.get(index).map_or(end..end, Token::range)
    }

    /// The token's text without its quotes, if it has any.
    pub fn word(&self, index: usize) -> &'a str {
        self.inside_quotes(index).unwrap_or(self.text(index))
    }

    /// The token's bytes without its quotes, if it has any.
    pub fn word_span(&self, index: usize) -> Range<usize> {
        let (span, quote) = (self.span(index), usize::from(self.inside_quotes(index).is_some()));
        span.start + quote..span.end - quote
    }

    /// The bytes from one token to another, both included.
    pub fn spans(&self, first: usize, last: usize) -> Range<usize> {
        let start = self.span(first).start;
        start..self.span(last).end.max(start)
    }

    /// The script's text from one token to another, both included.
    pub fn quote(&self, first: usize, last: usize) -> &'a str {
        &self.source.text[self.spans(first, last)]
    }

    /// The token at Rhai's position, or the next one.
    pub fn index_at(&self, position: Position) -> usize {
        let line = self.line(position.line().unwrap_or(1));
        let mut characters = self.source.text[line.clone()].char_indices();
        let column = characters.nth(position.position().unwrap_or(1) - 1);
        let offset = column.map_or(line.end, |(at, _)| line.start + at);
        self.tokens.partition_point(|token| token.end() <= offset)
    }

    /// The bytes of a line without its line break. Lines count from 1.
    pub fn line(&self, number: usize) -> Range<usize> {
        let text = &self.source.text;
        let start = self.line_starts.get(number.wrapping_sub(1)).copied().unwrap_or(text.len());
        let end = self.line_starts.get(number).map_or(text.len(), |next| (next - 1).max(start));
        start..end - usize::from(text[start..end].ends_with('\r'))
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    pub fn line_of(&self, index: usize) -> usize {
        self.line_at(self.span(index).start)
    }

    /// The tokens that start on the same line as this one.
    pub fn line_mates(&self, index: usize) -> Range<usize> {
        let line = self.line(self.line_of(index));
        let count_before = |offset| self.tokens.partition_point(|token| token.start < offset);
        count_before(line.start)..count_before(line.end)
    }

    /// The white space in front of the token's line.
    pub fn indent(&self, index: usize) -> &'a str {
        let line = &self.source.text[self.line(self.line_of(index))];
        &line[..line.len() - line.trim_start().len()]
    }

    /// The last token of the lines that follow and are indented more than this token's line.
    pub fn end_of_indented(&self, index: usize) -> usize {
        let mut next = self.line_mates(index).end.max(index + 1);
        while next < self.tokens.len() && self.indent(next).len() > self.indent(index).len() {
            next = self.line_mates(next).end.max(next + 1);
        }
        next - 1
    }

    pub fn starts_line(&self, index: usize) -> bool {
        self.line_mates(index).start == index
    }

    pub fn ends_line(&self, index: usize) -> bool {
        self.line_mates(index).end == index + 1
    }

    /// Whether nothing, not even a space, parts this token from the next.
    pub fn touches(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|token| token.end() == self.span(index + 1).start)
    }

    /// The bytes between this token and the one before.
    pub fn gap(&self, index: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |before| self.span(before).end);
        start..self.span(index).start.max(start)
    }

    /// The token's bytes and the space behind it.
    pub fn span_and_gap(&self, index: usize) -> Range<usize> {
        let end =
            if self.ends_line(index) { self.span(index).end } else { self.gap(index + 1).end };
        self.span(index).start..end
    }

    /// Whether it looks as if a statement starts here, in code that may not parse.
    pub fn starts_statement(&self, index: usize) -> bool {
        matches!(self.before(index), "" | ";" | "{" | "}") || self.starts_line(index)
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.is(index, Kind::Name) || self.is(index, Kind::Keyword)
    }

    /// Whether the token is a number, a text in double quotes, `true` or `false`.
    pub fn is_literal(&self, index: usize) -> bool {
        self.is(index, Kind::Number)
            || self.inside_quotes(index).is_some()
            || matches!(self.text(index), "true" | "false")
    }

    /// Whether the token is a variable's name, and not a field's, a key or a function's.
    pub fn is_variable(&self, index: usize) -> bool {
        self.is(index, Kind::Name)
            && !matches!(self.before(index), "." | "?." | "fn")
            && !matches!(self.text(index + 1), ":" | "(")
    }

    /// `=`, `+=` and the like.
    pub fn is_assignment(&self, index: usize) -> bool {
        let sign = self.text(index);
        self.is(index, Kind::Symbol)
            && sign.ends_with('=')
            && sign != "..="
            && !self.is_comparison(index)
    }

    pub fn is_comparison(&self, index: usize) -> bool {
        matches!(self.text(index), "==" | "!=" | "<" | ">" | "<=" | ">=")
    }

    /// The name of the call whose values this token is directly among.
    pub fn call_around(&self, index: usize) -> Option<usize> {
        let name = self.enclosing(index)?.checked_sub(1)?;
        (self.reads(name, &["NAME", "("]) && self.before(name) != "fn").then_some(name)
    }

    /// Whether a value can end with this token.
    pub fn ends_value(&self, index: usize) -> bool {
        [Kind::Name, Kind::Number, Kind::Text].iter().any(|kind| self.is(index, *kind))
            || matches!(self.text(index), ")" | "]" | "true" | "false")
    }

    /// The first token of a chain such as `game.enemies[0].hp` that ends with `last`.
    pub fn start_of_chain(&self, last: usize) -> usize {
        let mut first = last;
        loop {
            if self.is(first, Kind::Close) {
                first = self.partner(first).unwrap_or(first);
            }
            match (self.before(first), self.text(first)) {
                (_, "${") => first -= 1,
                ("}", _) if self.partner(first - 1).is_some_and(|it| self.text(it) == "${") => {
                    first -= 1
                }
                ("." | "?.", _) if first >= 2 => first -= 2,
                (_, "(" | "[") if self.ends_value(first.wrapping_sub(1)) => first -= 1,
                _ => return first,
            }
        }
    }

    /// The last token of the chain that starts with `first`.
    pub fn end_of_chain(&self, first: usize) -> usize {
        let mut next = self.skip(first);
        loop {
            match self.text(next) {
                "." | "?." if self.is(next + 1, Kind::Name) => next += 2,
                "(" | "[" if self.partner(next).is_some() => next = self.skip(next),
                _ => return next - 1,
            }
        }
    }

    /// Whether these tokens are something that `=` can change: a variable, a field or an item.
    pub fn is_place(&self, first: usize, last: usize) -> bool {
        self.is(first, Kind::Name)
            && self.end_of_chain(first) == last
            && self.level(first..last).all(|at| self.text(at) != "(")
    }

    /// The chain in front of the dot before this token, or "" if there is no dot.
    pub fn receiver(&self, index: usize) -> &'a str {
        match (self.before(index), index.checked_sub(2)) {
            ("." | "?.", Some(last)) => self.quote(self.start_of_chain(last), last),
            _ => "",
        }
    }

    /// The first and last token of each item between the bracket `open` and its partner.
    pub fn items(&self, open: usize) -> Vec<(usize, usize)> {
        let close = self.partner(open).unwrap_or(open);
        let (mut items, mut first, mut at) = (Vec::new(), open + 1, open + 1);
        let mut in_parameters = false;
        while at <= close {
            let sign = self.text(at);
            if sign == "|" && (at == first || in_parameters) {
                in_parameters = !in_parameters;
            } else if at == close || (sign == "," && !in_parameters) {
                items.extend((first < at).then_some((first, at - 1)));
                first = at + 1;
            }
            at = self.skip(at);
        }
        items
    }

    /// The texts of [`items`](Self::items).
    pub fn item_texts(&self, open: usize) -> Vec<&'a str> {
        self.items(open).into_iter().map(|(first, last)| self.quote(first, last)).collect()
    }

    /// The tokens that are inside no bracket.
    pub fn top_level(&self) -> impl Iterator<Item = usize> {
        self.level(0..self.tokens.len())
    }

    /// The tokens of a range, without what is inside brackets and without the closing ones.
    pub fn level(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let end = range.end.min(self.tokens.len());
        successors(Some(range.start), |at| Some(self.skip(*at))).take_while(move |at| *at < end)
    }

    /// The tokens directly inside a pair of brackets.
    pub fn inside(&self, open: usize) -> impl Iterator<Item = usize> {
        self.level(open + 1..self.partner(open).unwrap_or(open))
    }

    /// The next token, which for an opening bracket is the one after its partner.
    pub fn skip(&self, index: usize) -> usize {
        self.partner(index).unwrap_or(index).max(index) + 1
    }

    /// The innermost bracket that is open at this token.
    pub fn enclosing(&self, index: usize) -> Option<usize> {
        *self.parents.get(index)?
    }

    /// The `fn` of the function that this token is in.
    pub fn function_around(&self, index: usize) -> Option<usize> {
        let start = *self.functions[..self.functions.partition_point(|at| *at < index)].last()?;
        (self.body_of(start)?.end >= index).then_some(start)
    }

    /// From the `{` to the `}` of the function whose `fn` is given.
    pub fn body_of(&self, function: usize) -> Option<Range<usize>> {
        let open = self.partner(function + 2)? + 1;
        Some(open..self.partner(open)?)
    }

    /// A diagnostic that underlines one token.
    pub fn error(&self, index: usize, message: String) -> Diagnostic {
        Diagnostic::spanning(self.span(index), message)
    }

    /// A diagnostic that underlines from one token to another, both included.
    pub fn error_over(&self, first: usize, last: usize, message: String) -> Diagnostic {
        Diagnostic::spanning(self.spans(first, last), message)
    }

    /// What stands between the quotes of a plain text.
    pub fn inside_quotes(&self, index: usize) -> Option<&'a str> {
        self.text(index).strip_prefix('"')?.strip_suffix('"')
    }
}

/// "Rhai writes this, not that", for the tokens from `first` to `last`.
#[track_caller]
pub fn instead(code: &Code, first: usize, last: usize, right: &str) -> Diagnostic {
    let wrong = code.quote(first, last);
    let message = tr!("Rhai writes `{right}`, not `{wrong}`.", right, wrong);
    code.error_over(first, last, message).write(right)
}

/// For a word of another language that Rhai has no twin of.
pub fn no_such_word(code: &Code, at: usize, hint: String) -> Diagnostic {
    code.error(at, tr!("Scripts here have no `{word}`.", word = code.text(at))).with_hint(hint)
}
