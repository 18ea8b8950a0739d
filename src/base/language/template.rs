//! Texts with named gaps, such as "Wave {n}": filling them, and finding their values again.

/// An English text cut at its gaps: `fixed` has one more item than `names`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Template {
    pub english: String,
    fixed: Vec<String>,
    names: Vec<String>,
}

impl Template {
    /// `None` for a text without gaps, and for one of only gaps, which would fit anything.
    pub fn parse(english: &str) -> Option<Self> {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let mut pieces = english.split('{');
        let mut fixed = vec![pieces.next()?.to_owned()];
        let mut names = Vec::new();
        for piece in pieces {
            match piece.split_once('}').filter(|(name, _)| is_name(name)) {
                Some((name, tail)) => {
                    names.push(name.to_owned());
                    fixed.push(tail.to_owned());
                }
                None => fixed.last_mut()?.extend(["{", piece]),
            }
        }
        let template = Self { english: english.to_owned(), fixed, names };
        (!template.names.is_empty() && template.fixed_length() > 0).then_some(template)
    }

    pub fn fixed_length(&self) -> usize {
        self.fixed.iter().map(String::len).sum()
    }

    /// Each gap's name with what stands there, if `text` has this template's shape.
    pub fn values_in<'a>(&'a self, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let (first, others) = self.fixed.split_first()?;
        let (last, middle) = others.split_last()?;
        let mut rest = text.strip_prefix(first.as_str())?.strip_suffix(last.as_str())?;
        let mut values = Vec::new();
        for part in middle {
            let (value, tail) = rest.split_once(part.as_str())?;
            values.push(value);
            rest = tail;
        }
        values.push(rest);
        Some(self.names.iter().map(String::as_str).zip(values).collect())
    }
}

/// Replaces each `{name}` in one pass, so that a value which holds braces stays as it is.
pub(super) fn fill(template: &str, values: &[(&str, String)]) -> String {
    let value_of = |name| values.iter().find(|(known, _)| *known == name).map(|(_, value)| value);
    let mut result = String::with_capacity(template.len());
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('{') {
        result.push_str(before);
        match after.split_once('}').and_then(|(name, tail)| Some((value_of(name)?, tail))) {
            Some((value, tail)) => {
                result.push_str(value);
                rest = tail;
            }
            None => {
                result.push('{');
                rest = after;
            }
        }
    }
    result + rest
}
