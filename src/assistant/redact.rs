//! Takes a student's name, paths and the key out of the texts that they wrote.

use super::server::ApiKey;
use crate::workspace::Workspace;

/// Shorter parts of a name are initials, or words such as "de".
const MIN_NAME_PART: usize = 3;

pub(super) struct Redactor<'a> {
    pub name: &'a str,
    pub workspace: &'a Workspace,
    pub key: &'a ApiKey,
}

impl Redactor<'_> {
    pub fn redact(&self, text: &str) -> String {
        let mut text = self.key.redact(text);
        // A relative folder such as "work" is an ordinary word too.
        if let Some(folder) =
            self.workspace.folder().filter(|it| it.is_absolute() && it.parent().is_some())
        {
            text = text.replace(&folder.display().to_string(), "/folder");
        }
        let text = replace_runs(
            &text,
            |it| !it.is_whitespace() && !"\"'`()".contains(it),
            |run, _| is_path(run).then_some("[path]"),
        );
        replace_runs(&text, is_in_word, |word, rest| self.is_name(word, rest).then_some("[name]"))
    }

    /// Somebody called Max still gets to call `max(a, b)`.
    fn is_name(&self, word: &str, rest: &str) -> bool {
        let parts = || self.name.split(|letter| !is_in_word(letter));
        let is_part = |part: &str| {
            let is_long = part.chars().count() >= MIN_NAME_PART;
            let is_capitalised = part.chars().count() > 1 && word.starts_with(char::is_uppercase);
            (is_long || is_capitalised) && part.to_lowercase() == word.to_lowercase()
        };
        !rest.starts_with('(') && parts().any(is_part)
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn is_path(run: &str) -> bool {
    let after_root = ["/", "~/", "\\\\"].iter().find_map(|root| run.strip_prefix(root));
    let is_rooted = after_root.is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let has_drive =
        run.starts_with(char::is_alphabetic) && matches!(run.get(1..3), Some(":\\" | ":/"));
    has_drive || is_rooted && run.matches(['/', '\\']).count() > 1
}

/// Offers each longest run of letters that `belongs` to `replacement`, with the text after it.
fn replace_runs(
    text: &str,
    belongs: impl Fn(char) -> bool,
    replacement: impl Fn(&str, &str) -> Option<&'static str>,
) -> String {
    let (mut result, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(&belongs) {
        let (before, from_run) = rest.split_at(start);
        let (run, after) =
            from_run.split_at(from_run.find(|it| !belongs(it)).unwrap_or(from_run.len()));
        result.extend([before, replacement(run, after).unwrap_or(run)]);
        rest = after;
    }
    result + rest
}
