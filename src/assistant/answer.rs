//! Tells the words of an answer from its fenced code.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnswerPart {
    Words(String),
    Code(String),
}

/// Follows the fences of a text, piece by piece.
#[derive(Default)]
pub(super) struct Fences<'a> {
    /// The marks that opened the block that is being read.
    open: Option<&'a str>,
}

impl<'a> Fences<'a> {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// Gives whether the piece opens or closes a block. Models put fences anywhere in a line.
    pub fn read(&mut self, piece: &'a str) -> bool {
        let (mut rest, mut has_fence) = (piece, false);
        while let Some(start) = ["```", "~~~"].iter().filter_map(|marks| rest.find(marks)).min() {
            let from_marks = rest.split_at(start).1;
            rest =
                from_marks.trim_start_matches(if from_marks.starts_with('`') { '`' } else { '~' });
            let marks = from_marks.split_at(from_marks.len() - rest.len()).0;
            if self.open.is_none_or(|open| marks.starts_with(open)) {
                self.open = self.open.xor(Some(marks));
                has_fence = true;
            }
        }
        has_fence
    }
}

/// A block that is never closed goes on to the end.
pub fn parts(answer: &str) -> Vec<AnswerPart> {
    let (mut parts, mut fences) = (Vec::new(), Fences::default());
    let mut text = String::new();
    let part = |text: String, is_code: bool| match text.trim() {
        "" => None,
        _ if is_code => Some(AnswerPart::Code(text)),
        words => Some(AnswerPart::Words(words.to_owned())),
    };
    for line in answer.split_inclusive('\n') {
        let was_open = fences.is_open();
        fences.read(line);
        if was_open == fences.is_open() {
            text += line;
        } else {
            let fence = line.find("```").or_else(|| line.find("~~~")).unwrap_or_default();
            text += line.split_at(fence).0;
            parts.extend(part(std::mem::take(&mut text), was_open));
        }
    }
    parts.extend(part(text, fences.is_open()));
    parts
}
