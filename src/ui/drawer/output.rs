//! What the scripts have printed.

use egui::{Label, RichText, Sides, Ui};

use crate::script::Printed;
use crate::tr;
use crate::ui::editor::Editor;
use crate::ui::prose::Prose;
use crate::ui::theme::palette;
use crate::ui::widgets::place_link;

/// Only the last lines are laid out.
const MAX_LINES: usize = 200;

pub fn show(ui: &mut Ui, editor: &mut Editor, printed: &[Printed]) {
    if printed.is_empty() {
        let text = tr!(
            "Write `print(x);` in your code to see a value here while the game runs. What a failed check prints is shown with that check."
        );
        ui.add(Prose::new(&text).colour(palette(ui).weak));
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    for line in printed.iter().skip(printed.len().saturating_sub(MAX_LINES)) {
        let text = |ui: &mut Ui| ui.add(Label::new(RichText::new(&line.text).monospace()).wrap());
        let place = |ui: &mut Ui| place_link(ui, &line.file, line.line);
        if Sides::new().height(18.0).shrink_left().wrap().show(ui, text, place).1 {
            editor.jump_to(&line.file, line.line, 0);
        }
    }
}
