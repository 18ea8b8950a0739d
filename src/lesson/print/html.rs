//! The pieces of a page that needs no other file and runs no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::sketch::{self, Sketch};
use super::svg;
use crate::analysis::tokens::{Kind, tokenise};
use crate::base::language;
use crate::lesson::{Failure, Role};
use crate::mode::Manifest;

const STYLE: &str = include_str!("page.css");

/// Of the line that has an error.
const MAX_QUOTED_BYTES: usize = 200;

/// Even if a text slipped through unescaped, the page could load and run nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A whole page, whose body has the CSS class `kind`.
pub fn page(kind: &str, title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(language::current()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body class=(kind) { (body) }
        }
    };
    // HTML allows no other control characters, and the page may be printed to a terminal.
    page.0.replace(|letter: char| letter.is_control() && !"\n\t".contains(letter), "\u{FFFD}")
}

/// Rhai, with its tokens in colour.
pub fn coloured(code: &str) -> Markup {
    let mut pieces = Vec::new();
    let mut done = 0;
    for token in tokenise(code) {
        let class = match token.kind {
            Kind::Comment => "comment",
            Kind::Keyword => "keyword",
            Kind::Number => "number",
            Kind::Text => "string",
            _ => continue,
        };
        pieces.push((&code[done..token.start], class, token.text));
        done = token.end();
    }
    html! {
        @for (before, class, token) in pieces { (before) span class=(class) { (token) } }
        (code[done..])
    }
}

/// A failure's sentences and boards.
pub fn failure(failure: &Failure, manifest: &Manifest) -> Markup {
    let code = failure.problem.as_ref().map_or("", |problem| problem.code.trim());
    let sketches: Vec<Sketch> =
        failure.pictures.iter().map(|picture| Sketch::of_picture(picture, manifest)).collect();
    html! {
        div.failure {
            @for line in failure.lines() { p { (line) } }
            @if !code.is_empty() {
                pre { (coloured(&code[..code.floor_char_boundary(MAX_QUOTED_BYTES)])) }
            }
            @if !sketches.is_empty() {
                div.boards {
                    @for (picture, sketch) in failure.pictures.iter().zip(&sketches) {
                        @let label = picture.role.label();
                        figure.expected[picture.role == Role::Expected] {
                            figcaption { (label) }
                            (svg::board(sketch, &sketch.frame_among(&sketches), &label))
                        }
                    }
                }
                p.weak { (sketch::legend(&sketches).collect::<Vec<_>>().join(", ")) }
            }
        }
    }
}
