//! Sentences with bits of code in them.

use egui::text::LayoutJob;
use egui::{Color32, FontId, Label, Margin, Response, TextFormat, Ui, Widget};

use super::theme::{bold, palette};

const SIZE: f32 = 14.0;
const LINE_HEIGHT: f32 = 20.0;

/// A text in which `backticks` mark code. Nothing else in it is markup.
#[must_use]
pub struct Prose<'a> {
    text: &'a str,
    emphasis: Emphasis,
    colour: Option<Color32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Emphasis {
    pub strong: bool,
    pub italic: bool,
    pub code: bool,
}

impl<'a> Prose<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, emphasis: Emphasis::default(), colour: None }
    }

    pub fn strong(self) -> Self {
        Self { emphasis: Emphasis { strong: true, ..self.emphasis }, ..self }
    }

    pub fn colour(self, colour: Color32) -> Self {
        Self { colour: Some(colour), ..self }
    }
}

impl Widget for Prose<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let mut job = LayoutJob::default();
        for (code, piece) in pieces(self.text) {
            let mut format = Emphasis { code, ..self.emphasis }.format(ui);
            format.color = self.colour.unwrap_or(format.color);
            job.append(piece, 0.0, format);
        }
        ui.add(Label::new(job).wrap())
    }
}

/// The same for a text that a widget lays out itself, in its own font.
pub fn prose_job(ui: &Ui, text: &str, font: FontId, colour: Color32) -> LayoutJob {
    let code = Emphasis { code: true, ..Emphasis::default() }.format(ui);
    let code =
        TextFormat { font_id: FontId::monospace(font.size - 1.0), line_height: None, ..code };
    let (plain, mut job) = (TextFormat::simple(font, colour), LayoutJob::default());
    for (is_code, piece) in pieces(text) {
        job.append(piece, 0.0, if is_code { code.clone() } else { plain.clone() });
    }
    job
}

/// A text without the backticks that mark its code.
pub fn unmarked(text: &str) -> String {
    pieces(text).into_iter().map(|(_, piece)| piece).collect()
}

/// The parts of a text, each with whether it is code. As in Markdown, code that has backticks of
/// its own stands between double ones.
fn pieces(text: &str) -> Vec<(bool, &str)> {
    if let Some((before, rest)) = text.split_once("`` ")
        && let Some((code, after)) = rest.rsplit_once(" ``")
    {
        return [pieces(before), vec![(true, code)], pieces(after)].concat();
    }
    let are_paired = text.matches('`').count().is_multiple_of(2);
    let parts = text.split(|letter| are_paired && letter == '`');
    parts.enumerate().map(|(index, part)| (index % 2 == 1, part)).collect()
}

impl Emphasis {
    pub fn format(self, ui: &Ui) -> TextFormat {
        let colours = palette(ui);
        let font = if self.strong { bold(SIZE) } else { FontId::proportional(SIZE) };
        let text = TextFormat {
            italics: self.italic,
            line_height: Some(LINE_HEIGHT),
            ..TextFormat::simple(font, colours.text)
        };
        if !self.code {
            return text;
        }
        TextFormat {
            font_id: FontId::monospace(SIZE - 1.0),
            color: colours.info,
            background: colours.info.gamma_multiply(0.1),
            background_margin: Margin::symmetric(1, 0),
            background_corner_radius: 3.into(),
            ..text
        }
    }
}
