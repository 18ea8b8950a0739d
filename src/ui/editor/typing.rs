//! What typing does to code: indenting, braces by Ctrl+Alt, and clean pasting.

use std::any::TypeId;
use std::ops::Range;

use egui::text::{CCursor, CharIndex};
use egui::{Event, Key, TextBuffer};

use super::text::{INDENT, byte_at, character_at, indent_of, line_around};
use crate::analysis::tokens::{Kind, partners, tokenise};
use crate::workspace::tidy;

/// A text that indents itself. egui hands it every key in order, and keeps the undo steps.
pub struct Code<'a>(pub &'a mut String);

impl Code<'_> {
    /// Starts an indented line. Gives the cursor.
    fn break_line(&mut self, at: usize) -> usize {
        let line = line_around(self.0, at);
        let (before, after) = (&self.0[line.start..at], &self.0[at..line.end]);
        let indent = indent_of(before);
        let inner = format!("\n{}", indent_after(before));
        let closes = opens(before) && after.trim_start().starts_with(['}', ']', ')']);
        let outer = if closes { format!("\n{indent}") } else { String::new() };
        self.0.replace_range(at..at + indent_of(after).len(), &format!("{inner}{outer}"));
        at + inner.len()
    }

    /// A closing bracket that starts its line moves under the line that opened it.
    fn close_bracket(&mut self, at: usize, bracket: &str) -> usize {
        self.0.insert_str(at, bracket);
        let start = line_around(self.0, at).start;
        let tokens = tokenise(&self.0[..at + bracket.len()]);
        let opener = partners(&tokens).pop().flatten().and_then(|index| tokens.get(index));
        let Some(opener) = opener.filter(|_| self.0[start..at].trim().is_empty()) else {
            return at + bracket.len();
        };
        let indent = indent_of(&self.0[line_around(self.0, opener.start)]).to_owned();
        self.0.replace_range(start..at, &indent);
        start + indent.len() + bracket.len()
    }

    /// Code on an empty line starts where Enter on the line above would have put it.
    fn type_code(&mut self, at: usize, text: &str) -> usize {
        let is_first = line_around(self.0, at).is_empty()
            && !text.contains('\n')
            && !text.starts_with(char::is_whitespace);
        let above = self.0[..at].lines().rfind(|line| !line.trim().is_empty());
        let indent = above.filter(|_| is_first).map(indent_after).unwrap_or_default();
        self.insert(at, &(indent + text))
    }

    fn insert(&mut self, at: usize, text: &str) -> usize {
        self.0.insert_str(at, text);
        at + text.len()
    }

    fn line_before(&self, at: usize) -> &str {
        &self.0[line_around(self.0, at).start..at]
    }
}

impl TextBuffer for Code<'_> {
    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        self.0
    }

    fn insert_text(&mut self, text: &str, at: CharIndex) -> usize {
        self.0.insert_text(text, at)
    }

    fn delete_char_range(&mut self, range: Range<CharIndex>) {
        self.0.delete_char_range(range);
    }

    fn insert_text_at(&mut self, cursor: &mut CCursor, text: &str, _limit: usize) {
        let at = byte_at(self.0, cursor.index.0);
        let end = match text {
            "\n" => self.break_line(at),
            "\t" => self.insert(at, &INDENT[self.line_before(at).chars().count() % INDENT.len()..]),
            "}" | "]" | ")" => self.close_bracket(at, text),
            _ => self.type_code(at, &tidy(text)),
        };
        cursor.index = CharIndex(character_at(self.0, end));
    }

    fn delete_previous_char(&mut self, cursor: CCursor) -> CCursor {
        let before = self.line_before(byte_at(self.0, cursor.index.0));
        let count = match before.len().checked_sub(1) {
            Some(last) if before.bytes().all(|byte| byte == b' ') => last % INDENT.len() + 1,
            _ => 1,
        };
        self.delete_selected_ccursor_range([cursor - count, cursor])
    }

    fn type_id(&self) -> TypeId {
        TypeId::of::<Code<'static>>()
    }
}

fn opens(line: &str) -> bool {
    let last = tokenise(line).into_iter().rfind(|token| token.kind != Kind::Comment);
    last.is_some_and(|token| token.kind == Kind::Open)
}

/// As deep as this line, or deeper after an opening bracket.
fn indent_after(line: &str) -> String {
    [indent_of(line), if opens(line) { INDENT } else { "" }].concat()
}

/// Whether a line stops where code rarely does.
pub fn is_unfinished(line: &str) -> bool {
    let last = tokenise(line).into_iter().rfind(|token| token.kind != Kind::Comment);
    last.is_some_and(|token| !matches!(token.text, ";" | "}"))
}

/// Rewrites this frame's events before the text area reads them.
pub fn prepare_typing(events: &mut Vec<Event>) {
    let mut prepared = Vec::with_capacity(events.len());
    let mut rest = std::mem::take(events).into_iter().peekable();
    while let Some(event) = rest.next() {
        match event {
            Event::Paste(text) => prepared.push(Event::Paste(clean_paste(&text))),
            // Windows treats Ctrl+Alt as AltGr, but the window sends no text while Ctrl is down.
            Event::Key { key, pressed: true, modifiers, .. } if modifiers.ctrl && modifiers.alt => {
                let text_follows = matches!(rest.peek(), Some(Event::Text(_)));
                let symbol = third_level(key).filter(|_| !text_follows);
                prepared.extend(symbol.map(|symbol| Event::Text(symbol.to_owned())));
            }
            // egui would delete text for these, as Emacs does. No beginner expects that.
            Event::Key { key: Key::H | Key::U | Key::W, modifiers, .. } if modifiers.ctrl => {}
            other => prepared.push(other),
        }
    }
    *events = prepared;
}

/// What AltGr gives for a key. Some systems name the symbol, others the digit of a German layout.
fn third_level(key: Key) -> Option<&'static str> {
    match key {
        Key::OpenCurlyBracket | Key::Num7 => Some("{"),
        Key::OpenBracket | Key::Num8 => Some("["),
        Key::CloseBracket | Key::Num9 => Some("]"),
        Key::CloseCurlyBracket | Key::Num0 => Some("}"),
        Key::Pipe | Key::IntlBackslash => Some("|"),
        Key::Backslash => Some("\\"),
        _ => None,
    }
}

/// Code as it was before a word processor or a chat program got hold of it.
fn clean_paste(pasted: &str) -> String {
    let tidied = tidy(pasted).replace('\t', INDENT);
    let lines = tidied.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("```"));
    lines.map(straighten).collect()
}

/// Makes curly quotes and dashes plain, except in comments and in texts with proper quotes.
fn straighten(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    let (mut in_text, mut escaped) = (false, false);
    for (at, letter) in line.char_indices() {
        match letter {
            '"' | '`' if !escaped => {
                in_text = !in_text;
                plain.push(letter);
            }
            _ if in_text => plain.push(letter),
            '/' if line[at..].starts_with("//") => return plain + &line[at..],
            '“' | '”' | '„' | '«' | '»' => plain.push('"'),
            '‘' | '’' | '‚' => plain.push('\''),
            '–' | '—' | '−' => plain.push('-'),
            '…' => plain.push_str(".."),
            _ => plain.push(letter),
        }
        escaped = letter == '\\' && !escaped;
    }
    plain
}
