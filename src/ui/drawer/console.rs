//! Tries code on a copy of the running game.

use egui::{Key, Label, RichText, TextEdit, TextStyle, Ui};

use crate::live::LiveGame;
use crate::script::Reply;
use crate::service::Pending;
use crate::tr;
use crate::ui::editor::{colour_rhai, prepare_typing};
use crate::ui::prose::Prose;
use crate::ui::theme::palette;
use crate::ui::widgets::is_submitted;

const MAX_KEPT: usize = 40;

#[derive(Default)]
pub struct Console {
    line: String,
    /// The oldest first.
    tried: Vec<Entry>,
    /// How many lines the arrow keys have gone back.
    back: usize,
}

struct Entry {
    code: String,
    pending: Pending<Reply>,
    reply: Option<Reply>,
}

impl Console {
    pub fn ui(&mut self, ui: &mut Ui, game: Option<&LiveGame>) {
        let Some(game) = game else { return };
        let invitation = tr!(
            "Try code such as `game.population` on a copy of the running game. Each line gets a fresh copy, and keeps the variables of the lines before."
        );
        ui.add(Prose::new(&invitation).colour(palette(ui).weak));
        for Entry { code, pending, reply } in &mut self.tried {
            if let Some(answer) = pending.poll() {
                *reply =
                    Some(answer.unwrap_or_else(|it| Reply { value: Err(it), printed: vec![] }));
            }
            ui.label(colour_rhai(ui, &format!("> {code}")));
            reply.iter().for_each(|reply| show_reply(ui, reply));
        }
        let id = ui.make_persistent_id("console line");
        if ui.memory(|memory| memory.has_focus(id)) {
            ui.input_mut(|input| prepare_typing(&mut input.events));
            self.recall(ui);
        }
        let name = tr!("Code to try");
        let field = TextEdit::singleline(&mut self.line).id(id).font(TextStyle::Monospace);
        let field = ui.add(field.hint_text(&name).desired_width(f32::INFINITY).margin(6));
        let field = field.accessible_name(name);
        if is_submitted(&field) {
            self.run(game);
            field.request_focus();
            ui.ctx().request_repaint();
        }
    }

    fn run(&mut self, game: &LiveGame) {
        let code = std::mem::take(&mut self.line);
        self.back = 0;
        if !code.trim().is_empty() {
            self.tried.push(Entry { pending: game.console(code.clone()), code, reply: None });
            self.tried.drain(..self.tried.len().saturating_sub(MAX_KEPT));
        }
    }

    fn recall(&mut self, ui: &Ui) {
        let presses = |key| ui.input(|input| input.num_presses(key));
        let back = (self.back + presses(Key::ArrowUp)).saturating_sub(presses(Key::ArrowDown));
        let back = back.min(self.tried.len());
        if std::mem::replace(&mut self.back, back) != back {
            let earlier = self.tried.get(self.tried.len() - back);
            self.line = earlier.map(|line| line.code.clone()).unwrap_or_default();
        }
    }
}

fn show_reply(ui: &mut Ui, reply: &Reply) {
    let colours = palette(ui);
    let value = |ui: &mut Ui, text: &str, colour| {
        ui.add(Label::new(RichText::new(text).monospace().color(colour)).wrap().selectable(true));
    };
    for line in &reply.printed {
        value(ui, line, colours.weak);
    }
    match &reply.value {
        Ok(text) => value(ui, text, colours.good),
        Err(problem) => {
            ui.add(Prose::new(&problem.message).colour(colours.bad));
            if let Some(hint) = &problem.hint {
                ui.add(Prose::new(hint));
            }
        }
    }
}
