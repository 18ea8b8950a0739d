//! Tries code on a copy of the running game.

use egui::{Key, Label, RichText, TextEdit, TextStyle, Ui};

use crate::mode::Session;
use crate::script::{self, Reply};
use crate::tr;
use crate::ui::editor::{colour_rhai, prepare_typing};
use crate::ui::prose::Prose;
use crate::ui::theme::palette;

const MAX_KEPT: usize = 40;

#[derive(Default)]
pub struct Console {
    line: String,
    /// The oldest first.
    tried: Vec<(String, Reply)>,
    /// How many lines the arrow keys have gone back.
    back: usize,
}

impl Console {
    pub fn ui(&mut self, ui: &mut Ui, session: Option<&Session>) {
        let Some(session) = session else { return };
        let invitation = tr!(
            "Try code such as `game.population` on a copy of the running game. The real game stays as it is."
        );
        ui.add(Prose::new(&invitation).colour(palette(ui).weak));
        for (code, reply) in &self.tried {
            show_reply(ui, code, reply);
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
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.run(session);
            field.request_focus();
            ui.ctx().request_repaint();
        }
    }

    fn run(&mut self, session: &Session) {
        let code = std::mem::take(&mut self.line);
        self.back = 0;
        if !code.trim().is_empty() {
            let reply = script::console(session.program(), session.game(), &code);
            self.tried.push((code, reply));
            self.tried.drain(..self.tried.len().saturating_sub(MAX_KEPT));
        }
    }

    fn recall(&mut self, ui: &Ui) {
        let presses = |key| ui.input(|input| input.num_presses(key));
        let back = (self.back + presses(Key::ArrowUp)).saturating_sub(presses(Key::ArrowDown));
        let back = back.min(self.tried.len());
        if std::mem::replace(&mut self.back, back) != back {
            let earlier = self.tried.get(self.tried.len() - back);
            self.line = earlier.map(|(code, _)| code.clone()).unwrap_or_default();
        }
    }
}

fn show_reply(ui: &mut Ui, code: &str, reply: &Reply) {
    let colours = palette(ui);
    let value = |ui: &mut Ui, text: &str, colour| {
        ui.add(Label::new(RichText::new(text).monospace().color(colour)).wrap().selectable(true));
    };
    ui.add(Label::new(colour_rhai(ui, &format!("> {code}"))).wrap());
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
