//! People's names in any script.
//!
//! egui lays all text out from left to right, and in a browser it draws the letters that its own
//! fonts lack one by one. So text that runs from right to left is put into the order in which it is
//! seen, with each Arabic letter in the form that joins it to its neighbours.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use egui::text::{ByteIndex, LayoutJob, LayoutSection};
use egui::{Color32, FontId, Label, Response, Role, Ui, WidgetInfo};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::tr;
use crate::workspace::people::one_line;

/// By an Arabic letter, or by lam with an alef, its forms: isolated and final, and for a letter
/// that joins on both sides also initial and medial. Unicode lists them in that order.
static FORMS: LazyLock<BTreeMap<String, Vec<char>>> = LazyLock::new(|| {
    let mut forms: BTreeMap<String, Vec<char>> = BTreeMap::new();
    for form in ('\u{FE80}'..='\u{FEFC}').chain('\u{FB50}'..='\u{FBFF}') {
        forms.entry(std::iter::once(form).nfkc().collect()).or_default().push(form);
    }
    forms
});

/// A name on one line, cut short where there is no room. Screen readers get it as it was typed.
pub fn name_label(ui: &mut Ui, name: &str, font: FontId, colour: Color32) -> Response {
    let label = Label::new(name_job(name, font, colour));
    let response = ui.add(label.truncate().show_tooltip_when_elided(false));
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, name));
    response
}

/// A name, or a line with names in it, for any widget that takes text.
pub fn name_job(text: &str, font: FontId, colour: Color32) -> LayoutJob {
    let mut job = LayoutJob::simple_singleline(String::new(), font, colour);
    let template = job.sections.remove(0);
    for piece in visual_order(text) {
        let start = ByteIndex(job.text.len());
        job.text += &piece;
        // Each section is shaped on its own, so no letters are turned round a second time.
        let byte_range = start..ByteIndex(job.text.len());
        job.sections.push(LayoutSection { byte_range, ..template.clone() });
    }
    job
}

/// From left to right: runs that read from the left, and single letters of those that do not.
fn visual_order(text: &str) -> Vec<String> {
    let bidi = ParagraphBidiInfo::new(text, None);
    if !bidi.has_rtl() {
        return vec![text.to_owned()];
    }
    let (levels, runs) = bidi.visual_runs(0..text.len());
    let mut pieces = Vec::new();
    for run in runs {
        if levels[run.start].is_rtl() {
            pieces.extend(joined_letters(&text[run]).into_iter().rev());
        } else {
            pieces.push(text[run].to_owned());
        }
    }
    pieces
}

/// In reading order, each letter in its contextual form and with its marks.
fn joined_letters(run: &str) -> Vec<String> {
    let mut letters: Vec<(String, String)> = Vec::new();
    for letter in run.chars() {
        match letters.last_mut() {
            Some((_, marks)) if is_combining_mark(letter) => marks.push(letter),
            Some((last, _)) if last == "ل" && FORMS.contains_key(&format!("ل{letter}")) => {
                last.push(letter)
            }
            _ => letters.push((mirrored(letter).to_string(), String::new())),
        }
    }
    let forms_at = |index: usize| {
        letters.get(index).and_then(|(letter, _)| FORMS.get(letter)).map_or(&[][..], Vec::as_slice)
    };
    let joins_next = |index: usize| forms_at(index).len() >= 4 && forms_at(index + 1).len() >= 2;
    let shaped = |(index, (letter, marks)): (usize, &(String, String))| {
        let joins_last = index > 0 && joins_next(index - 1);
        let form =
            forms_at(index).get(usize::from(joins_last) + 2 * usize::from(joins_next(index)));
        form.map_or_else(|| letter.clone(), char::to_string) + marks.as_str()
    };
    letters.iter().enumerate().map(shaped).collect()
}

fn mirrored(letter: char) -> char {
    match letter {
        '(' => ')',
        ')' => '(',
        _ => letter,
    }
}

/// A person's name as it is shown, also if they have given none.
pub fn name_or_none(name: &str) -> String {
    if name.is_empty() { tr!("No name") } else { one_line(name) }
}
