//! The pieces of a page that needs no other file and runs no script.

use super::sketch::{self, Sketch};
use super::svg;
use crate::analysis::tokens::{Kind, tokenise};
use crate::base::language;
use crate::lesson::{Failure, Role};
use crate::mode::Manifest;

const STYLE: &str = include_str!("page.css");

/// Even if a text slipped through unescaped, the page could load and run nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// `kind` is the class of the body.
pub fn page(kind: &str, title: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{}</title>
<style>
{STYLE}</style>
</head>
<body class="{kind}">
{body}
</body>
</html>
"#,
        escaped(&language::current()),
        escaped(title)
    )
}

/// Safe between tags and inside quoted attributes.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            '\'' => safe.push_str("&#39;"),
            _ if letter.is_control() && !"\n\t".contains(letter) => safe.push('\u{FFFD}'),
            _ => safe.push(letter),
        }
    }
    safe
}

/// An element around markup. `tag` may carry a class: `"div.card"`.
pub fn wrapped(tag: &str, markup: &str) -> String {
    match tag.split_once('.') {
        Some((tag, class)) => format!("<{tag} class=\"{class}\">{markup}</{tag}>"),
        None => format!("<{tag}>{markup}</{tag}>"),
    }
}

/// An element around several pieces of markup.
pub fn joined(tag: &str, parts: &[String]) -> String {
    wrapped(tag, &parts.concat())
}

/// An element around plain text.
pub fn text(tag: &str, text: &str) -> String {
    wrapped(tag, &escaped(text))
}

/// Rhai, with its tokens in colour.
pub fn coloured(code: &str) -> String {
    let mut markup = String::new();
    let mut done = 0;
    for token in tokenise(code) {
        let tag = match token.kind {
            Kind::Comment => "span.comment",
            Kind::Keyword => "span.keyword",
            Kind::Number => "span.number",
            Kind::Text => "span.string",
            _ => continue,
        };
        markup += &escaped(code.get(done..token.start).unwrap_or_default());
        markup += &text(tag, token.text);
        done = token.end();
    }
    markup + escaped(code.get(done..).unwrap_or_default()).as_str()
}

/// A failure's sentences and boards.
pub fn failure(failure: &Failure, manifest: &Manifest) -> String {
    let mut parts: Vec<String> = failure.lines().iter().map(|line| text("p", line)).collect();
    if let Some(problem) = failure.problem.as_ref().filter(|problem| !problem.code.is_empty()) {
        let code: String = problem.code.trim().chars().take(200).collect();
        parts.push(wrapped("pre", &coloured(&code)));
    }
    let pictures = &failure.pictures;
    let sketches: Vec<Sketch> =
        pictures.iter().map(|it| Sketch::of_picture(it, manifest)).collect();
    let figures = pictures.iter().zip(&sketches).map(|(picture, sketch)| {
        let label = picture.role.label();
        let board = svg::board(sketch, &sketch.frame_among(&sketches), &label);
        joined(
            if picture.role == Role::Expected { "figure.expected" } else { "figure" },
            &[text("figcaption", &label), board],
        )
    });
    if !pictures.is_empty() {
        parts.push(wrapped("div.boards", &figures.collect::<String>()));
        parts.push(text("p.weak", &sketch::legend(&sketches).collect::<Vec<_>>().join(", ")));
    }
    joined("div.failure", &parts)
}
