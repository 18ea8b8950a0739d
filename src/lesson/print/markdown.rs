//! A task's Markdown: its code blocks, and the whole of it as HTML.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::html::coloured;
use super::sketch::{Sketch, StateStyle};
use super::svg;
use crate::tr;

/// A fenced block.
pub struct Block {
    /// The word after the opening fence: `rhai`, `board` or anything else.
    pub kind: String,
    pub text: String,
    /// The line of the opening fence, from 1.
    pub line: usize,
}

enum Piece<'a> {
    Block(Block),
    Other(Event<'a>),
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    let block = |piece| match piece {
        Piece::Block(block) => Some(block),
        Piece::Other(_) => None,
    };
    pieces(markdown).into_iter().filter_map(block).collect()
}

/// Headings get the level below a step's own. HTML in the text stays text.
pub(super) fn to_html(markdown: &str, inks: &[StateStyle]) -> Markup {
    let events = pieces(markdown).into_iter().map(|piece| match piece {
        Piece::Block(block) => Event::Html(block.to_html(inks).into_string().into()),
        Piece::Other(Event::Html(markup) | Event::InlineHtml(markup)) => Event::Text(markup),
        Piece::Other(Event::Start(Tag::Heading { .. })) => Event::Html("<h3>".into()),
        Piece::Other(Event::End(TagEnd::Heading(_))) => Event::Html("</h3>".into()),
        Piece::Other(event) => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    PreEscaped(html)
}

fn pieces(markdown: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else {
            pieces.push(Piece::Other(event));
            continue;
        };
        let lines = events.by_ref().map_while(|(event, _)| match event {
            Event::Text(text) => Some(text.into_string()),
            _ => None,
        });
        pieces.push(Piece::Block(Block {
            kind: info.split_whitespace().next().unwrap_or_default().to_owned(),
            text: lines.collect(),
            line: markdown.get(..range.start).unwrap_or_default().matches('\n').count() + 1,
        }));
    }
    pieces
}

impl Block {
    fn to_html(&self, inks: &[StateStyle]) -> Markup {
        match self.kind.as_str() {
            "rhai" => html! { pre { (coloured(self.text.trim_end())) } },
            "board" => {
                let sketch = Sketch::of_rows(&self.text.lines().collect::<Vec<_>>(), inks);
                html! { figure { (svg::board(&sketch, &sketch.whole(), &tr!("A board"))) } }
            }
            _ => html! { pre { (self.text.trim_end()) } },
        }
    }
}
