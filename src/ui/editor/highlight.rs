//! Colours Rhai code.

use egui::text::{ByteIndex, LayoutJob, LayoutSection};
use egui::{Color32, TextFormat, TextStyle, Ui};

use super::text::indent_of;
use crate::analysis::tokens::{Kind, Token, tokenise};

/// A row that wraps goes on this many characters deeper than its line began.
const WRAP_INDENT: usize = 4;

/// A colour for dark backgrounds and one for light ones.
type TokenColours = [Color32; 2];

const COMMENT: TokenColours =
    [Color32::from_rgb(0x8d, 0x9a, 0xb8), Color32::from_rgb(0x5d, 0x6a, 0x82)];
const KEYWORD: TokenColours =
    [Color32::from_rgb(0xd0, 0x9c, 0xff), Color32::from_rgb(0x86, 0x2e, 0xc9)];
const FUNCTION: TokenColours =
    [Color32::from_rgb(0x7c, 0xbd, 0xff), Color32::from_rgb(0x0b, 0x5c, 0xc4)];
const NUMBER: TokenColours =
    [Color32::from_rgb(0xff, 0xb4, 0x72), Color32::from_rgb(0xa8, 0x48, 0x00)];
const TEXT: TokenColours =
    [Color32::from_rgb(0x86, 0xe6, 0xa8), Color32::from_rgb(0x0b, 0x72, 0x3c)];

/// The code in the monospace font, coloured. It wraps at the job's `wrap.max_width`.
pub fn colour_rhai(ui: &Ui, code: &str) -> LayoutJob {
    let font = TextStyle::Monospace.resolve(ui.style());
    let space = ui.fonts_mut(|fonts| fonts.glyph_width(&font, ' '));
    let line_height = Some((font.size * 1.36).round());
    let plain = ui.visuals().text_color();
    let format = |color| TextFormat { line_height, ..TextFormat::simple(font.clone(), color) };
    let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
    let mut add = |text: &str, colour| {
        for piece in text.split_inclusive('\n') {
            let start = job.text.len();
            job.text.push_str(piece);
            let range = ByteIndex(start)..ByteIndex(job.text.len());
            job.sections.push(LayoutSection {
                wrap_indent: space * (indent_of(&code[start..]).len().min(12) + WRAP_INDENT) as f32,
                ..LayoutSection::new(range, format(colour))
            });
        }
    };
    let mut done = 0;
    for token in tokenise(code) {
        if let Some(colours) = colours_of(&token, &code[token.end()..]) {
            add(&code[done..token.start], plain);
            add(token.text, colours[usize::from(!ui.visuals().dark_mode)]);
            done = token.end();
        }
    }
    add(&code[done..], plain);
    if job.sections.is_empty() {
        job.append("", 0.0, format(plain));
    }
    job
}

fn colours_of(token: &Token, after: &str) -> Option<TokenColours> {
    let is_constant = || token.text.len() > 1 && !token.text.contains(char::is_lowercase);
    match token.kind {
        Kind::Comment => Some(COMMENT),
        Kind::Keyword => Some(KEYWORD),
        Kind::Number => Some(NUMBER),
        Kind::Text => Some(TEXT),
        Kind::Name if after.starts_with('(') => Some(FUNCTION),
        Kind::Name if is_constant() => Some(NUMBER),
        _ => None,
    }
}
