//! "Why?": which lines made a cell, a thing or the energy what they are.

use egui::{Context, Label, RichText, Sense, Ui};

use super::why_rule::{WhyRule, code_line};
use super::{Place, Scene, panel};
use crate::classroom::ClassSettings;
use crate::game::{Cause, Game, Input, Subject, Thing, ThingId, Value};
use crate::mode::{self, Session};
use crate::tr;
use crate::ui::{theme, widgets};
use crate::workspace::Workspace;

pub struct Why {
    /// The class may not read the mode's own scripts.
    hides_shipped: bool,
    asked: Option<Asked>,
    rule: WhyRule,
    jump: Option<Place>,
}

#[derive(Clone, Copy)]
enum Asked {
    Cell(i64, i64),
    Energy,
}

const MAX_THINGS: usize = 4;

impl Why {
    pub fn new(session: &Session, workspace: &Workspace) -> Self {
        let class = ClassSettings::load(workspace).unwrap_or_default();
        let hides_shipped = class.hides_scripts(&session.mode().manifest)
            || session.mode().sources.iter().any(|source| class.hides_script(&source.text));
        Self { hides_shipped, asked: None, rule: WhyRule::default(), jump: None }
    }

    pub fn cell(&self) -> Option<(i64, i64)> {
        match self.asked? {
            Asked::Cell(x, y) => Some((x, y)),
            Asked::Energy => None,
        }
    }

    /// Asks about the last cell that was clicked.
    pub fn pick(&mut self, inputs: &[Input], context: &Context) {
        if let Some(Input::Click(x, y) | Input::Drag(x, y)) = inputs.last() {
            self.asked = Some(Asked::Cell(*x, *y));
            context.request_repaint();
        }
    }

    /// Gives the line that the user wants to see.
    pub(super) fn ui(&mut self, ui: &mut Ui, session: &Session, scene: &Scene) -> Option<Place> {
        let game = scene.game;
        ui.spacing_mut().item_spacing.y = 5.0;
        let has_energy = game.max_energy != 0 || game.causes.of(&Subject::Energy).is_some();
        if has_energy && panel::energy_bar(ui, game, Sense::click()).clicked() {
            self.asked = Some(Asked::Energy);
        }
        ui.add_space(4.0);
        match self.asked {
            None => {
                title(ui, tr!("Why is it like that?"));
                ui.label(tr!("Click a cell, a thing on the board or the energy bar to see which lines made it so."));
                ui.weak(tr!("The game waits meanwhile."));
            }
            Some(Asked::Energy) => {
                title(ui, tr!("Energy"));
                match game.causes.of(&Subject::Energy) {
                    Some(cause) => self.cause(
                        ui,
                        session,
                        cause,
                        tr!("This line last changed it, in turn {turn}:", turn = cause.turn),
                    ),
                    None => {
                        drop(ui.label(tr!("No line has changed it since this game was opened.")))
                    }
                }
            }
            Some(Asked::Cell(x, y)) => {
                let here = game.things.iter().filter(|(_, thing)| thing.place() == Some((x, y)));
                here.take(MAX_THINGS).for_each(|(id, thing)| self.thing(ui, session, id, thing));
                self.explain_cell(ui, session, scene, x, y);
            }
        }
        self.jump.take()
    }

    fn thing(&mut self, ui: &mut Ui, session: &Session, id: ThingId, thing: &Thing) {
        let game = session.game();
        title(ui, path_of(game, id).unwrap_or_else(|| tr!("A thing")));
        let field = |(name, value): (&std::sync::Arc<str>, &Value)| {
            let value = game.things.to_data(value).to_string();
            let shown = if value.chars().count() > 24 { "…" } else { &value };
            format!("{name}:\u{a0}{shown}")
        };
        let fields: Vec<String> = thing.fields.iter().take(24).map(field).collect();
        ui.add(Label::new(RichText::new(fields.join(", ")).size(12.5).weak()).wrap());
        if let Some(cause) = game.causes.of(&Subject::Thing(id)) {
            let sentence = match &*cause.field {
                "" => tr!("This line made it, in turn {turn}:", turn = cause.turn),
                field => tr!(
                    "This line last changed its {field}, in turn {turn}:",
                    field = field,
                    turn = cause.turn
                ),
            };
            self.cause(ui, session, cause, sentence);
        }
        ui.separator();
    }

    fn explain_cell(&mut self, ui: &mut Ui, session: &Session, scene: &Scene, x: i64, y: i64) {
        let (game, grid) = (scene.game, &scene.game.board.grid);
        let state = game.board.name_of(grid.get(x, y));
        title(ui, tr!("Cell {x}, {y} is \"{state}\"", x = x, y = y, state = state));
        let cause = grid.index(x, y).and_then(|index| game.causes.of(&Subject::Cell(index)));
        if let Some(cause) = cause {
            self.cause(
                ui,
                session,
                cause,
                tr!("This line set it, in turn {turn}:", turn = cause.turn),
            );
        }
        let before = game.causes.before_last_generation().filter(|_| cause.is_none());
        let rule = session.program().rule();
        for (when, grid) in
            [(tr!("In the last generation"), before), (tr!("In the next generation"), Some(grid))]
        {
            let Some(around) = grid.map(|grid| grid.neighbourhood(x, y)) else { continue };
            ui.add_space(4.0);
            widgets::section(ui, when);
            self.jump = self.rule.ui(ui, Some(&rule), around, scene.looks).or(self.jump.take());
        }
    }

    fn cause(&mut self, ui: &mut Ui, session: &Session, cause: &Cause, sentence: String) {
        ui.add(Label::new(RichText::new(sentence).size(13.0)).wrap());
        let source = session.mode().sources.iter().find(|source| *source.name == *cause.file);
        let code = source.and_then(|source| source.text.lines().nth(cause.line.checked_sub(1)?));
        let code = code.filter(|_| !self.hides_shipped || mode::original(&cause.file).is_none());
        let place = Place { file: cause.file.to_string(), line: cause.line };
        self.jump = code_line(ui, place, code.unwrap_or("…"), "").or(self.jump.take());
    }
}

fn title(ui: &mut Ui, text: String) {
    widgets::announce(&ui.add(Label::new(RichText::new(text).font(theme::bold(15.0))).wrap()));
}

/// How a script would reach a thing, such as `game.list[2]`.
fn path_of(game: &Game, id: ThingId) -> Option<String> {
    let is_it = |value: &Value| *value == Value::Thing { thing: id };
    game.fields.iter().find_map(|(name, value)| match value {
        Value::List(items) => Some(format!("game.{name}[{}]", items.iter().position(is_it)?)),
        _ => is_it(value).then(|| format!("game.{name}")),
    })
}
