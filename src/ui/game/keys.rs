//! Which key presses belong to the game.

use egui::{Event, Key, Ui};

use super::board_view::BoardView;
use crate::tr;
use crate::ui::widgets::is_keyboard_taken;

#[derive(Default)]
pub struct Keys {
    /// Esc closes a dialog or leaves an editor before the game is drawn, so the last frame counts.
    were_taken: bool,
    had_focus: bool,
}

/// These work a control that has the keyboard.
const OF_CONTROLS: [&str; 7] = ["space", "enter", "escape", "left", "right", "up", "down"];

impl Keys {
    /// The names of the keys that were pressed for the game in this frame, and whether each is a
    /// repeat of a held key. Call it once a frame, after the board has taken its own.
    pub fn pressed(&mut self, ui: &Ui) -> Vec<(String, bool)> {
        let focus = ui.memory(egui::Memory::focused);
        let (are_taken, has_focus) = (is_keyboard_taken(ui.ctx()), focus.is_some());
        let were_taken = std::mem::replace(&mut self.were_taken, are_taken);
        let had_focus = std::mem::replace(&mut self.had_focus, has_focus);
        if are_taken || were_taken {
            return Vec::new();
        }
        let on_control = (has_focus || had_focus) && focus != Some(BoardView::id());
        let mut keys: Vec<_> = ui.input(|input| input.events.iter().filter_map(named).collect());
        keys.retain(|(name, _)| !(on_control && OF_CONTROLS.contains(&name.as_str())));
        keys
    }
}

fn named(event: &Event) -> Option<(String, bool)> {
    let Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { return None };
    let name = key.name().to_lowercase();
    let is_modifier =
        ["shift", "control", "alt", "super"].iter().any(|word| name.starts_with(word));
    let is_plain = !(modifiers.ctrl || modifiers.command || modifiers.alt || is_modifier);
    (is_plain && *key != Key::Tab).then_some((name, *repeat))
}

/// A key's name as it is printed on the keyboard.
pub fn label(name: &str) -> String {
    match name {
        "space" => tr!("Space"),
        "enter" => tr!("Enter"),
        "escape" => tr!("Esc"),
        "left" => "←".to_owned(),
        "right" => "→".to_owned(),
        "up" => "↑".to_owned(),
        "down" => "↓".to_owned(),
        "plus" => "+".to_owned(),
        "minus" => "−".to_owned(),
        _ => name.chars().take(9).collect::<String>().to_uppercase(),
    }
}
