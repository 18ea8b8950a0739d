//! A script's problem, with its place, its code and its hint.

use egui::text::LayoutJob;
use egui::{Frame, RichText, Stroke, TextFormat, TextStyle, Ui};

use super::{Tone, wide_frame};
use crate::base::{Diagnostic, Severity};
use crate::tr;
use crate::ui::prose::Prose;
use crate::ui::theme::palette;

/// A line of a script that the user wants to see.
pub struct SourceLine {
    pub file: String,
    pub line: usize,
}

impl SourceLine {
    pub fn of(problem: &Diagnostic) -> Self {
        Self { file: problem.file.clone(), line: problem.line }
    }
}

/// Gives the problem's line if the user asks to see it.
pub fn problem_card(ui: &mut Ui, problem: &Diagnostic) -> Option<SourceLine> {
    let tone = if problem.severity == Severity::Error { Tone::Bad } else { Tone::Warning };
    let content = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add(Prose::new(&problem.message).strong());
        let asked = !problem.file.is_empty() && place_link(ui, &problem.file, problem.line);
        if !problem.code.trim().is_empty() {
            let ground = Frame::new().fill(palette(ui).sunken).corner_radius(6).inner_margin(6);
            wide_frame(ui, ground, |ui| ui.label(underlined(ui, problem, tone)));
        }
        if let Some(hint) = &problem.hint {
            ui.add(Prose::new(hint));
        }
        asked.then(|| SourceLine::of(problem))
    };
    wide_frame(ui, tone.frame(ui).inner_margin(10), |ui| ui.vertical(content).inner)
}

/// A link to a line of a script. Gives whether it was clicked.
pub fn place_link(ui: &mut Ui, path: &str, line: usize) -> bool {
    let file = path.rsplit('/').next().unwrap_or(path);
    let text = match line {
        0 => file.to_owned(),
        _ => tr!("{file}, line {line}", file, line),
    };
    ui.link(RichText::new(text).size(13.0)).on_hover_text(path).clicked()
}

/// The part of the line around the problem, without its indent.
fn underlined(ui: &Ui, problem: &Diagnostic, tone: Tone) -> LayoutJob {
    const MAX_AROUND: usize = 100;
    let plain = TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), palette(ui).text);
    let colour = tone.colour(ui);
    let marked = TextFormat { underline: Stroke::new(1.5, colour), color: colour, ..plain.clone() };
    let start = problem.column.saturating_sub(1);
    let length = if problem.column == 0 { 0 } else { problem.length.clamp(1, MAX_AROUND) };
    let mut letters = problem.code.chars().skip(start.saturating_sub(MAX_AROUND));
    let mut take = |count| letters.by_ref().take(count).collect::<String>();
    let mut job = LayoutJob::default();
    job.append(take(start.min(MAX_AROUND)).trim_start(), 0.0, plain.clone());
    job.append(&take(length), 0.0, marked);
    job.append(take(MAX_AROUND).trim_end(), 0.0, plain);
    job
}
