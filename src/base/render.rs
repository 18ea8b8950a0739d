//! Writes a problem for the terminal.

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Severity};
use crate::tr;

/// The sentence, `file:line:column`, the underlined code and the hint.
pub fn render(problem: &Diagnostic, coloured: bool) -> String {
    let level = match problem.severity {
        Severity::Error => Level::ERROR.with_name(tr!("error")),
        Severity::Warning => Level::WARNING.with_name(tr!("warning")),
    };
    let title = level.primary_title(harmless(&problem.message));
    let (file, code) = (harmless(&problem.file), harmless(&problem.code));
    let byte = |column: usize| code.char_indices().nth(column).map_or(code.len(), |(at, _)| at);
    let start = problem.column.saturating_sub(1);
    let group = if problem.line == 0 {
        title.element(Origin::path(&file))
    } else {
        let underline =
            AnnotationKind::Primary.span(byte(start)..byte(start.saturating_add(problem.length)));
        title.element(
            Snippet::source(&code).line_start(problem.line).path(&file).annotation(underline),
        )
    };
    let hint =
        problem.hint.iter().map(|hint| Level::HELP.with_name(tr!("hint")).message(harmless(hint)));
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group.elements(hint)]) + "\n"
}

/// A script's text must not steer the terminal.
fn harmless(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "\u{fffd}")
}
