//! What the editor can be told to do, by menu or by keyboard.

use egui::{Button, Context, Event, Key, Modifiers, Ui};

use super::Editor;
use super::find::{Find, FindTarget};
use super::text::line_number;
use crate::base::language::translate_own;
use crate::ui::widgets;
use crate::{tr, tr_later};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Undo,
    Redo,
    Comment,
    Indent,
    Outdent,
    Complete,
    Find,
    GoToLine,
    NextProblem,
    Save,
    Leave,
}

const CTRL: Modifiers = Modifiers::COMMAND;
const PLAIN: Modifiers = Modifiers::NONE;

/// No shortcut uses Alt or a bracket: on German keyboards, those type the brackets.
const MENU: [(Command, &str, Modifiers, Key); 10] = [
    (Command::Undo, tr_later!("Undo"), CTRL, Key::Z),
    (Command::Redo, tr_later!("Redo"), CTRL, Key::Y),
    (Command::Comment, tr_later!("Comment out or in"), CTRL, Key::K),
    (Command::Indent, tr_later!("Indent"), PLAIN, Key::Tab),
    (Command::Outdent, tr_later!("Unindent"), Modifiers::SHIFT, Key::Tab),
    (Command::Complete, tr_later!("Suggest names"), Modifiers::CTRL, Key::Space),
    (Command::Find, tr_later!("Find"), CTRL, Key::F),
    (Command::GoToLine, tr_later!("Go to line"), CTRL, Key::G),
    (Command::NextProblem, tr_later!("Go to the next problem"), PLAIN, Key::F8),
    (Command::Leave, tr_later!("Leave the editor"), PLAIN, Key::Escape),
];

impl Command {
    fn changes_text(self) -> bool {
        use Command::*;
        matches!(self, Undo | Redo | Comment | Indent | Outdent | Complete)
    }

    /// Redo and a Tab with nothing selected are the text area's own keys.
    fn of_key(key: Key, modifiers: Modifiers, has_selection: bool) -> Option<Self> {
        match key {
            _ if modifiers.alt => None,
            // With Shift too: a German keyboard has the slash on the 7.
            Key::K | Key::Slash if modifiers.command => Some(Self::Comment),
            Key::Num7 if modifiers.command && modifiers.shift => Some(Self::Comment),
            Key::Z if modifiers.command && !modifiers.shift => Some(Self::Undo),
            Key::F if modifiers.command => Some(Self::Find),
            Key::G if modifiers.command => Some(Self::GoToLine),
            Key::S if modifiers.command => Some(Self::Save),
            Key::Space if modifiers.ctrl => Some(Self::Complete),
            Key::Tab if modifiers.shift => Some(Self::Outdent),
            Key::Tab if has_selection => Some(Self::Indent),
            Key::F8 => Some(Self::NextProblem),
            Key::Escape => Some(Self::Leave),
            _ => None,
        }
    }
}

impl Editor {
    pub(super) fn take_shortcuts(&mut self, ui: &Ui) {
        let held = std::mem::take(&mut self.held_keys);
        let Some(file) = self.file().filter(|file| file.area.has_focus(ui.ctx())) else { return };
        let has_selection = !file.area.selection(ui.ctx(), file.text()).is_empty();
        self.keep_order(ui, held);
        self.completion_keys(ui);
        let mut commands = Vec::new();
        ui.input_mut(|input| {
            input.events.retain(|event| {
                let Event::Key { key, pressed: true, modifiers, .. } = event else { return true };
                let command = Command::of_key(*key, *modifiers, has_selection);
                commands.extend(command);
                command.is_none()
            });
        });
        for command in commands {
            self.run(ui.ctx(), command);
        }
    }

    /// Commands run before the text area reads its keys. So on a slow machine, a command that
    /// comes after typing in one frame waits for the next frame, with all keys after it.
    fn keep_order(&mut self, ui: &Ui, held: Vec<Event>) {
        let is_command = |event: &Event| match *event {
            Event::Key { key, pressed: true, modifiers, .. } => {
                Command::of_key(key, modifiers, true).is_some()
            }
            _ => false,
        };
        let is_typing = |event: &Event| {
            matches!(event, Event::Text(_) | Event::Paste(_) | Event::Key { pressed: true, .. })
        };
        self.held_keys = ui.input_mut(|input| {
            let events = &mut input.events;
            events.splice(..0, held);
            let after_first = events.iter().position(is_typing).map_or(events.len(), |at| at + 1);
            let late = (after_first..events.len()).find(|at| is_command(&events[*at]));
            events.extract_if(late.unwrap_or(events.len()).., |event| is_typing(event)).collect()
        });
        if !self.held_keys.is_empty() {
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn menu(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (command, label, modifiers, key) in MENU {
            let keys = widgets::shortcut(ui, modifiers, key);
            let button = Button::new(translate_own(label)).shortcut_text(keys);
            if ui.add_enabled(self.allows(command), button).clicked() {
                self.run(ui.ctx(), command);
            }
        }
        ui.separator();
        if ui.add_enabled(self.allows(Command::Undo), Button::new(tr!("History"))).clicked() {
            self.open_history();
        }
        let Some(file) = self.file() else { return };
        if let Some(original) = file.original.clone() {
            let button = Button::new(tr!("Reset this file"));
            if ui.add_enabled(original != file.text(), button).clicked() {
                self.replace(&file.path.clone(), &original);
            }
        }
    }

    fn allows(&self, command: Command) -> bool {
        match command {
            Command::NextProblem => self.has_problems(),
            _ => !command.changes_text() || self.file().is_some_and(|f| f.document().is_some()),
        }
    }

    fn run(&mut self, ctx: &Context, command: Command) {
        if !self.allows(command) {
            return;
        }
        let Some(file) = self.files.get_mut(self.current) else { return };
        let mut changed = false;
        match command {
            Command::Undo | Command::Redo => {
                changed =
                    file.edit(ctx, |area, text| area.undo(ctx, text, command == Command::Redo));
            }
            Command::Comment => changed = file.change(ctx, |draft| draft.toggle_comment()),
            Command::Indent => changed = file.change(ctx, |draft| draft.indent()),
            Command::Outdent => changed = file.change(ctx, |draft| draft.outdent()),
            Command::Complete => self.completion.ask(),
            Command::Find => {
                let selected = &file.text()[file.area.selection(ctx, file.text())];
                self.find =
                    Some(Find::new(FindTarget::Text, selected.lines().next().unwrap_or("")));
            }
            Command::GoToLine => self.find = Some(Find::new(FindTarget::Line, "")),
            Command::NextProblem => {
                let line = line_number(file.text(), file.area.selection(ctx, file.text()).end);
                self.go_to_next_problem(line);
            }
            Command::Save => {
                self.last_key = None;
                ctx.request_repaint();
            }
            Command::Leave => file.area.leave(),
        }
        if let Some(file) = self.file_mut().filter(|_| command.changes_text()) {
            file.area.focus();
        }
        if changed {
            self.note_typing(ctx);
        }
    }
}
