//! Draws Markdown, with coloured Rhai, pictures of boards, images and links.

mod media;

use egui::text::LayoutJob;
use egui::{Frame, Margin, RichText, Stroke, Ui, vec2};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use super::board::{Looks, Picture};
use super::editor::code_block;
use super::prose::Emphasis;
use super::theme::{bold, palette};
use crate::lesson::media::{StepImages, link_target, parser};

/// The size of a cell in a picture, where there is room.
const CELL: f32 = 20.0;

const LIST_INDENT: f32 = 20.0;

type Spans = Vec<Span>;

/// A piece of a line that looks the same throughout.
#[derive(Clone, Default)]
struct Span {
    /// Of an image, the text that stands for it.
    text: String,
    emphasis: Emphasis,
    link: Option<String>,
    /// The image's address.
    image: Option<String>,
}

/// What a text needs for its pictures.
#[derive(Clone, Copy)]
struct Art<'a> {
    looks: &'a Looks,
    images: StepImages<'a>,
}

enum Block {
    Heading(String),
    Paragraph(Spans),
    Code(String),
    /// Boards that follow each other stand side by side.
    Boards(Vec<Vec<String>>),
    /// Its first number, if it is numbered, and its items.
    List(Option<u64>, Vec<Vec<Block>>),
    Quote(Vec<Block>),
    Table(Vec<Vec<Spans>>),
}

/// `looks` are for the blocks marked `board`.
pub fn markdown(ui: &mut Ui, text: &str, looks: &Looks, images: StepImages) {
    let blocks = blocks(&mut parser(text));
    ui.vertical(|ui| show(ui, &blocks, Art { looks, images }));
}

/// Reads up to the end of the enclosing block.
fn blocks(events: &mut Parser) -> Vec<Block> {
    let mut found = Vec::new();
    let mut line = Line::default();
    while let Some(event) = events.next() {
        let Some(event) = line.take(event) else { continue };
        // The items of a tight list have text without a paragraph around it.
        found.extend(line.finish().map(Block::Paragraph));
        match event {
            Event::Start(tag) => add_block(&mut found, tag, events),
            Event::End(_) => return found,
            _ => {}
        }
    }
    found
}

fn add_block(found: &mut Vec<Block>, tag: Tag, events: &mut Parser) {
    match tag {
        Tag::Heading { .. } => found.push(Block::Heading(plain(events))),
        Tag::CodeBlock(CodeBlockKind::Fenced(language)) if language.starts_with("board") => {
            let rows = plain(events).lines().map(str::to_owned).collect();
            match found.last_mut() {
                Some(Block::Boards(boards)) => boards.push(rows),
                _ => found.push(Block::Boards(vec![rows])),
            }
        }
        Tag::CodeBlock(_) => found.push(Block::Code(plain(events))),
        Tag::List(first) => found.push(Block::List(first, children(events, blocks))),
        Tag::BlockQuote(_) => found.push(Block::Quote(blocks(events))),
        Tag::Table(_) => found.push(Block::Table(children(events, |row| children(row, spans)))),
        _ => found.extend(blocks(events)),
    }
}

fn children<T>(events: &mut Parser, read: fn(&mut Parser) -> T) -> Vec<T> {
    std::iter::from_fn(|| matches!(events.next()?, Event::Start(_)).then(|| read(events))).collect()
}

fn spans(events: &mut Parser) -> Spans {
    let mut line = Line::default();
    events.find_map(|event| line.take(event));
    line.spans
}

fn plain(events: &mut Parser) -> String {
    spans(events).into_iter().map(|span| span.text).collect()
}

#[derive(Default)]
struct Line {
    spans: Spans,
    /// What the next text becomes, apart from its letters.
    next: Span,
}

impl Line {
    /// Takes what belongs into a line of text, and gives back anything else.
    fn take<'a>(&mut self, event: Event<'a>) -> Option<Event<'a>> {
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.add(&text),
            Event::Code(code) => {
                // Short code reads badly when it breaks across lines.
                let space = if code.len() <= 24 { "\u{A0}" } else { " " };
                self.next.emphasis.code = true;
                self.add(&code.replace(' ', space));
                self.next.emphasis.code = false;
            }
            Event::SoftBreak => self.add(" "),
            Event::HardBreak => self.add("\n"),
            Event::Start(Tag::Strong) => self.next.emphasis.strong = true,
            Event::End(TagEnd::Strong) => self.next.emphasis.strong = false,
            Event::Start(Tag::Emphasis) => self.next.emphasis.italic = true,
            Event::End(TagEnd::Emphasis) => self.next.emphasis.italic = false,
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                self.next.link = link_target(link_type, &dest_url);
            }
            Event::End(TagEnd::Link) => self.next.link = None,
            Event::Start(Tag::Image { dest_url, .. }) => {
                self.next.image = Some(dest_url.into_string());
                self.spans.push(self.next.clone());
            }
            Event::End(TagEnd::Image) => self.next.image = None,
            other => return Some(other),
        }
        None
    }

    fn add(&mut self, text: &str) {
        match self.spans.last_mut().filter(|_| self.next.image.is_some()) {
            Some(image) => image.text.push_str(text),
            None => self.spans.push(Span { text: text.to_owned(), ..self.next.clone() }),
        }
    }

    fn finish(&mut self) -> Option<Spans> {
        (!self.spans.is_empty()).then(|| std::mem::take(&mut self.spans))
    }
}

fn show(ui: &mut Ui, blocks: &[Block], art: Art) {
    for block in blocks {
        match block {
            Block::Heading(text) => {
                ui.add_space(4.0);
                ui.label(RichText::new(text).font(bold(14.5)).color(palette(ui).accent));
            }
            Block::Paragraph(spans) => paragraph(ui, spans, false, art),
            Block::Code(code) => code_block(ui, code),
            Block::Boards(boards) => pictures(ui, boards, art.looks),
            Block::List(first, items) => list(ui, *first, items, art),
            Block::Quote(inner) => {
                let frame = Frame::NONE.fill(palette(ui).raised).corner_radius(6);
                frame.inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| show(ui, inner, art));
            }
            Block::Table(rows) => table(ui, rows, art),
        }
    }
}

/// An image gets a line of its own. One that cannot be shown leaves its text.
fn paragraph(ui: &mut Ui, spans: &[Span], strong: bool, art: Art) {
    for part in spans.chunk_by(|one, next| one.image.is_none() && next.image.is_none()) {
        let Span { text, link, image, .. } = &part[0];
        let image = image.as_ref().and_then(|address| art.images.get(address).ok());
        let is_shown = image.is_some_and(|image| media::image(ui, image, text, link.as_deref()));
        if !is_shown && part.iter().any(|span| !span.text.trim().is_empty()) {
            words(ui, part, strong);
        }
    }
}

fn words(ui: &mut Ui, spans: &[Span], strong: bool) {
    let (mut job, mut links) = (LayoutJob::default(), Vec::new());
    for run in spans.chunk_by(|one, next| one.link == next.link) {
        let start = job.text.len();
        for Span { text, emphasis, link, .. } in run {
            let mut format = Emphasis { strong: strong || emphasis.strong, ..*emphasis }.format(ui);
            if link.is_some() {
                format.color = ui.visuals().hyperlink_color;
                format.underline = Stroke::new(1.0, format.color);
            }
            job.append(if job.text.is_empty() { text.trim_start() } else { text }, 0.0, format);
        }
        links.extend(run[0].link.as_deref().map(|target| (start..job.text.len(), target)));
    }
    media::text_with_links(ui, job, &links);
}

fn pictures(ui: &mut Ui, boards: &[Vec<String>], looks: &Looks) {
    let room = ui.available_width();
    ui.horizontal_wrapped(|ui| {
        for rows in boards {
            let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(1);
            let size = vec2((columns as f32 * CELL).min(room), rows.len() as f32 * CELL);
            Picture::of_rows(rows, looks).show(ui, size);
        }
    });
}

fn list(ui: &mut Ui, first: Option<u64>, items: &[Vec<Block>], art: Art) {
    for (offset, item) in (0..).zip(items) {
        let sign = first.map_or("•".to_owned(), |first| format!("{}.", first + offset));
        ui.horizontal_top(|ui| {
            let left = ui.cursor().left();
            ui.label(RichText::new(sign).color(palette(ui).accent));
            ui.add_space((left + LIST_INDENT - ui.cursor().left()).max(0.0));
            ui.vertical(|ui| show(ui, item, art));
        });
    }
}

fn table(ui: &mut Ui, rows: &[Vec<Spans>], art: Art) {
    for (index, cells) in rows.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
        ui.columns(cells.len(), |columns| {
            for (ui, spans) in columns.iter_mut().zip(cells) {
                ui.vertical(|ui| paragraph(ui, spans, index == 0, art));
            }
        });
        ui.add(egui::Separator::default().spacing(0.0));
    }
}
