//! Draws Markdown, with coloured Rhai and pictures of boards.

use egui::text::LayoutJob;
use egui::{Frame, Margin, RichText, Ui, vec2};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::board::{Looks, Picture};
use super::editor::code_block;
use super::prose::Emphasis;
use super::theme::{bold, palette};

/// The size of a cell in a picture, where there is room.
const CELL: f32 = 20.0;

const LIST_INDENT: f32 = 20.0;

type Spans = Vec<(String, Emphasis)>;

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
pub fn markdown(ui: &mut Ui, text: &str, looks: &Looks) {
    let blocks = blocks(&mut Parser::new_ext(text, Options::ENABLE_TABLES));
    ui.vertical(|ui| show(ui, &blocks, looks));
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
    spans(events).into_iter().map(|(text, _)| text).collect()
}

#[derive(Default)]
struct Line {
    spans: Spans,
    emphasis: Emphasis,
}

impl Line {
    /// Takes what belongs into a line of text, and gives back anything else.
    fn take<'a>(&mut self, event: Event<'a>) -> Option<Event<'a>> {
        let emphasis = self.emphasis;
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.spans.push((text.into_string(), emphasis));
            }
            Event::Code(code) => {
                // Short code reads badly when it breaks across lines.
                let space = if code.len() <= 24 { "\u{A0}" } else { " " };
                self.spans.push((code.replace(' ', space), Emphasis { code: true, ..emphasis }));
            }
            Event::SoftBreak => self.spans.push((" ".to_owned(), emphasis)),
            Event::HardBreak => self.spans.push(("\n".to_owned(), emphasis)),
            Event::Start(Tag::Strong) => self.emphasis.strong = true,
            Event::End(TagEnd::Strong) => self.emphasis.strong = false,
            Event::Start(Tag::Emphasis) => self.emphasis.italic = true,
            Event::End(TagEnd::Emphasis) => self.emphasis.italic = false,
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {}
            Event::End(TagEnd::Link | TagEnd::Image) => {}
            other => return Some(other),
        }
        None
    }

    fn finish(&mut self) -> Option<Spans> {
        (!self.spans.is_empty()).then(|| std::mem::take(&mut self.spans))
    }
}

fn show(ui: &mut Ui, blocks: &[Block], looks: &Looks) {
    for block in blocks {
        match block {
            Block::Heading(text) => {
                ui.add_space(4.0);
                ui.label(RichText::new(text).font(bold(14.5)).color(palette(ui).accent));
            }
            Block::Paragraph(spans) => paragraph(ui, spans, false),
            Block::Code(code) => code_block(ui, code),
            Block::Boards(boards) => pictures(ui, boards, looks),
            Block::List(first, items) => list(ui, *first, items, looks),
            Block::Quote(inner) => {
                let frame = Frame::NONE.fill(palette(ui).raised).corner_radius(6);
                frame.inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| show(ui, inner, looks));
            }
            Block::Table(rows) => table(ui, rows),
        }
    }
}

fn paragraph(ui: &mut Ui, spans: &Spans, strong: bool) {
    let mut job = LayoutJob::default();
    for (text, emphasis) in spans {
        let emphasis = Emphasis { strong: strong || emphasis.strong, ..*emphasis };
        job.append(text, 0.0, emphasis.format(ui));
    }
    ui.label(job);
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

fn list(ui: &mut Ui, first: Option<u64>, items: &[Vec<Block>], looks: &Looks) {
    for (offset, item) in (0..).zip(items) {
        let sign = first.map_or("•".to_owned(), |first| format!("{}.", first + offset));
        ui.horizontal_top(|ui| {
            let left = ui.cursor().left();
            ui.label(RichText::new(sign).color(palette(ui).accent));
            ui.add_space((left + LIST_INDENT - ui.cursor().left()).max(0.0));
            ui.vertical(|ui| show(ui, item, looks));
        });
    }
}

fn table(ui: &mut Ui, rows: &[Vec<Spans>]) {
    for (index, cells) in rows.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
        ui.columns(cells.len(), |columns| {
            for (ui, spans) in columns.iter_mut().zip(cells) {
                ui.vertical(|ui| paragraph(ui, spans, index == 0));
            }
        });
        ui.add(egui::Separator::default().spacing(0.0));
    }
}
