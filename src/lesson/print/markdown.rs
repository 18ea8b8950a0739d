//! A task's Markdown: its code blocks, and the whole of it as HTML and as plain text.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::html::coloured;
use super::sketch::{Sketch, StateStyle};
use super::svg;
use crate::lesson::media::{StepImages, link_target, parser};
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

/// Headings get the level below a step's own. HTML in the text stays text, as do an image that
/// cannot be shown and a link that cannot be followed.
pub(super) fn to_html(markdown: &str, inks: &[StateStyle], images: StepImages) -> Markup {
    let nothing = || Event::Text("".into());
    // For each image or link that is open, whether its tags are written.
    let mut are_written = Vec::new();
    let events = pieces(markdown).into_iter().map(|piece| match piece {
        Piece::Other(Event::Start(Tag::Image { link_type, dest_url, title, id })) => {
            let url = images.get(&dest_url).map(|image| image.data_url().into());
            are_written.push(url.is_ok());
            let start = |dest_url| Event::Start(Tag::Image { link_type, dest_url, title, id });
            url.map_or(nothing(), start)
        }
        Piece::Other(Event::Start(Tag::Link { link_type, dest_url, title, id })) => {
            let url = link_target(link_type, &dest_url).map(Into::into);
            are_written.push(url.is_some());
            let link_type = LinkType::Inline;
            let start = |dest_url| Event::Start(Tag::Link { link_type, dest_url, title, id });
            url.map_or(nothing(), start)
        }
        Piece::Other(end @ Event::End(TagEnd::Image | TagEnd::Link)) => {
            if are_written.pop() == Some(true) { end } else { nothing() }
        }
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

/// An image becomes its text, and a link its text and its address.
pub(super) fn without_media(markdown: &str) -> String {
    let (mut text, mut done) = (String::new(), 0);
    let mut events = parser(markdown).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let target = match event {
            Event::Start(Tag::Image { .. }) => None,
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                link_target(link_type, &dest_url)
            }
            _ => continue,
        };
        let inside = events.by_ref().take_while(|(_, inner)| *inner != range);
        let words = inside.map(|(event, _)| match event {
            Event::Text(words) | Event::Code(words) | Event::InlineHtml(words) => {
                words.into_string()
            }
            Event::SoftBreak | Event::HardBreak => "\n".to_owned(),
            _ => String::new(),
        });
        let words: String = words.collect();
        text += markdown.get(done..range.start).unwrap_or_default();
        text += &match target.filter(|it| it.trim_start_matches("mailto:") != words) {
            Some(target) => format!("{words} ({target})"),
            None => words,
        };
        done = range.end;
    }
    text + &markdown[done..]
}

fn pieces(markdown: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut events = parser(markdown).into_offset_iter();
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
