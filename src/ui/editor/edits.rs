//! Commands that change a text and its selection.

use std::ops::Range;

use super::text::{INDENT, indent_of, line_around};

/// A text with its selection, in bytes.
pub struct Draft<'a> {
    pub text: &'a mut String,
    pub selection: Range<usize>,
}

impl Draft<'_> {
    /// Puts `new` in the place of `range`, and the cursor behind it.
    pub fn replace(&mut self, range: Range<usize>, new: &str) {
        let end = range.start + new.len();
        self.text.replace_range(range, new);
        self.selection = end..end;
    }

    /// Takes a whole new text, with the cursor behind what has changed.
    pub fn become_text(&mut self, new: &str) {
        let same_end = self.text.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b);
        let end = new.ceil_char_boundary(new.len() - same_end.count());
        new.clone_into(self.text);
        self.selection = end..end;
    }

    /// Makes comments of the selected lines, or code if all are comments.
    pub fn toggle_comment(&mut self) {
        let block = self.text[self.selected_lines()].to_owned();
        let filled = || block.lines().filter(|line| !line.trim().is_empty());
        let Some(depth) = filled().map(|line| indent_of(line).len()).min() else {
            return self.replace(self.selection.clone(), "// ");
        };
        let are_comments = filled().all(|line| line.trim_start().starts_with("//"));
        self.change_lines(|line| match line.split_once("//") {
            _ if line.trim().is_empty() => line.to_owned(),
            Some((indent, rest)) if are_comments => {
                format!("{indent}{}", rest.strip_prefix(' ').unwrap_or(rest))
            }
            _ => format!("{}// {}", &line[..depth], &line[depth..]),
        });
    }

    pub fn indent(&mut self) {
        self.change_lines(|line| match line {
            "" => String::new(),
            _ => format!("{INDENT}{line}"),
        });
    }

    pub fn outdent(&mut self) {
        self.change_lines(|line| {
            let spaces = line.bytes().take(INDENT.len()).take_while(|byte| *byte == b' ').count();
            line.strip_prefix('\t').unwrap_or(&line[spaces..]).to_owned()
        });
    }

    /// The whole lines that the selection touches. One that it only ends in front of is left out.
    fn selected_lines(&self) -> Range<usize> {
        let Range { start, end } = self.selection;
        let last = if end > start { end - 1 } else { end };
        line_around(self.text, start).start..line_around(self.text, last).end
    }

    fn change_lines(&mut self, change: impl Fn(&str) -> String) {
        let lines = self.selected_lines();
        let new = self.text[lines.clone()].split('\n').map(change).collect::<Vec<_>>().join("\n");
        self.text.replace_range(lines.clone(), &new);
        self.selection = if self.selection.is_empty() {
            let behind_cursor = lines.end - self.selection.start;
            let cursor = lines.start + new.len().saturating_sub(behind_cursor);
            cursor..cursor
        } else {
            lines.start..lines.start + new.len()
        };
    }
}
