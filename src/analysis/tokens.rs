//! Splits a script into tokens, however broken it is: for colouring, bracket matching and hints.

use std::ops::Range;

/// One word, number, symbol, comment or piece of text. White space makes no tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// In bytes, from the start of the script.
    pub start: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Comment,
    Keyword,
    Name,
    Number,
    /// A text with its quotes. A text in back-ticks is cut into pieces at each `${…}`.
    Text,
    /// `(`, `[`, `{`, `#{` or `${`.
    Open,
    Close,
    Symbol,
    /// A character that means nothing in Rhai.
    Stray,
}

/// The words of the language itself.
pub const KEYWORDS: [&str; 22] = [
    "fn", "let", "const", "if", "else", "switch", "for", "in", "while", "loop", "do", "until",
    "break", "continue", "return", "true", "false", "throw", "try", "catch", "private", "this",
];

/// Longest first. Some belong to other languages, so that hints can name them.
const LONG_SYMBOLS: [&str; 31] = [
    "===", "!==", "..=", "**=", "<<=", ">>=", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=",
    "/=", "%=", "&=", "|=", "^=", "=>", "->", "::", ":=", "..", "**", "++", "--", "??", "?.", "<>",
];

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }
}

pub fn tokenise(script: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    // For each open brace, whether a text in back-ticks goes on once it closes.
    let mut braces = Vec::new();
    let mut in_template = false;
    let mut start = 0;
    while let Some(first) = script[start..].chars().next() {
        let rest = &script[start..];
        let (kind, length) = if in_template && rest.starts_with("${") {
            in_template = false;
            (Kind::Open, 2)
        } else if in_template || first == '`' {
            let (length, goes_on) = template_piece(rest, usize::from(!in_template));
            in_template = goes_on;
            (Kind::Text, length)
        } else if first.is_whitespace() || first == '\u{feff}' {
            start += first.len_utf8();
            continue;
        } else {
            plain_token(rest, first)
        };
        let text = &rest[..length];
        match kind {
            Kind::Open if text.ends_with('{') => braces.push(text == "${"),
            Kind::Close if text == "}" => in_template = braces.pop().unwrap_or(false),
            _ => {}
        }
        tokens.push(Token { kind, text, start });
        start += length;
    }
    tokens
}

/// For each token that is a bracket, the index of the bracket that belongs to it.
pub fn partners(tokens: &[Token]) -> Vec<Option<usize>> {
    let mut partners = vec![None; tokens.len()];
    // One stack a shape, so that a missing `)` does not part the braces around it.
    let mut open: [Vec<usize>; 3] = Default::default();
    for (index, token) in tokens.iter().enumerate() {
        let shape = match token.text {
            "(" | ")" => 0,
            "[" | "]" => 1,
            _ => 2,
        };
        if token.kind == Kind::Open {
            open[shape].push(index);
        } else if token.kind == Kind::Close
            && let Some(opener) = open[shape].last().copied()
            && (shape == 2 || open[2].last().is_none_or(|brace| *brace < opener))
        {
            partners[opener] = Some(index);
            partners[index] = Some(opener);
            for stack in &mut open {
                stack.truncate(stack.partition_point(|other| *other < opener));
            }
        }
    }
    partners
}

fn plain_token(rest: &str, first: char) -> (Kind, usize) {
    match first {
        '/' if rest.starts_with("//") => (Kind::Comment, line_length(rest)),
        '/' if rest.starts_with("/*") => (Kind::Comment, block_comment_length(rest)),
        '"' => (Kind::Text, quoted_length(rest, '"').unwrap_or_else(|| line_length(rest))),
        '\'' => quoted_length(rest, '\'').map_or((Kind::Stray, 1), |length| (Kind::Text, length)),
        '#' if rest.starts_with("#{") => (Kind::Open, 2),
        '#' => raw_text_length(rest).map_or((Kind::Stray, 1), |length| (Kind::Text, length)),
        '(' | '[' | '{' => (Kind::Open, 1),
        ')' | ']' | '}' => (Kind::Close, 1),
        '0'..='9' => (Kind::Number, number_length(rest)),
        _ if is_word_character(first) => {
            let word = &rest[..word_length(rest)];
            (if KEYWORDS.contains(&word) { Kind::Keyword } else { Kind::Name }, word.len())
        }
        _ if "+-*/%=<>!&|^.,;:?".contains(first) => {
            let long = LONG_SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
            (Kind::Symbol, long.map_or(1, |symbol| symbol.len()))
        }
        _ => (Kind::Stray, first.len_utf8()),
    }
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn word_length(rest: &str) -> usize {
    rest.find(|character| !is_word_character(character)).unwrap_or(rest.len())
}

fn line_length(rest: &str) -> usize {
    rest.find(['\r', '\n']).unwrap_or(rest.len())
}

fn number_length(rest: &str) -> usize {
    let whole = word_length(rest);
    match rest[whole..].strip_prefix('.') {
        Some(tail) if tail.starts_with(|c: char| c.is_ascii_digit()) => {
            whole + 1 + word_length(tail)
        }
        _ => whole,
    }
}

/// Block comments nest.
fn block_comment_length(rest: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = rest.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return at + 2,
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    rest.len()
}

/// Nothing if the line ends before the closing quote.
fn quoted_length(rest: &str, quote: char) -> Option<usize> {
    let mut escaped = false;
    for (at, character) in rest.char_indices().skip(1) {
        if !escaped && character == quote {
            return Some(at + 1);
        } else if !escaped && character == '\n' {
            return None;
        }
        escaped = if escaped { character == '\r' } else { character == '\\' };
    }
    None
}

/// A text such as `#"no "escapes" here"#`.
fn raw_text_length(rest: &str) -> Option<usize> {
    const MAX_HASHES: usize = 16;
    let hashes = rest.bytes().take(MAX_HASHES).take_while(|byte| *byte == b'#').count();
    let inside = rest[hashes..].strip_prefix('"')?;
    let closing = format!("\"{}", &rest[..hashes]);
    Some(inside.find(&closing).map_or(rest.len(), |at| at + 2 * closing.len()))
}

/// The length up to the closing back-tick or the next `${`, and whether the text goes on.
fn template_piece(rest: &str, from: usize) -> (usize, bool) {
    let bytes = rest.as_bytes();
    let mut at = from;
    loop {
        match &bytes[at..] {
            [] => return (at, false),
            [b'`', b'`', ..] | [b'\\', b'$', ..] => at += 2,
            [b'`', ..] => return (at + 1, false),
            [b'$', b'{', ..] => return (at, true),
            _ => at += 1,
        }
    }
}
