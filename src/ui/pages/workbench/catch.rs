//! "Catch the AI": the student builds a board on which a prepared wrong answer shows itself.

use egui::{Align, DragValue, Label, RichText, Sense, Ui, vec2};

use super::student::Student;
use crate::base::Diagnostic;
use crate::game::{Data, Game};
use crate::lesson::{Catch, CatchRound, CatchTool, Verdict};
use crate::tr;
use crate::ui::board::{Canvas, Looks, Picture};
use crate::ui::editor::code_block;
use crate::ui::prose::Prose;
use crate::ui::theme::palette;
use crate::ui::waiting::Waiting;
use crate::ui::widgets::{Tone, badge, banner, primary, problem_card, quiet, section, tabs};

const MISSES_BEFORE_EXAMPLE: usize = 3;
const MAX_BOARD_HEIGHT: f32 = 340.0;

/// Of a result: the most items, and the most characters.
const MAX_ITEMS: usize = 8;
const MAX_RESULT_LENGTH: usize = 300;

#[derive(Default)]
pub struct Catching {
    /// Whether the student wants to see the example before solving the step.
    is_early: bool,
    hunt: Option<Result<Hunt, Diagnostic>>,
}

struct Hunt {
    round: CatchRound,
    tools: Vec<CatchTool>,
    tool: String,
    board: Game,
    /// The cell for those who cannot point.
    cursor: (i64, i64),
    judging: Waiting<Result<Verdict, Diagnostic>>,
    verdict: Option<Result<Verdict, Diagnostic>>,
    misses: usize,
}

impl Catching {
    /// The prepared answer is nearly a solution, so it waits for the student's own.
    pub fn is_open(&self, student: &Student) -> bool {
        self.is_early || student.done().passed_once || student.done().borrowed
    }

    pub fn example(&mut self, ui: &mut Ui, student: &Student) {
        let Some(catch) = &student.step().catch else { return };
        badge(ui, tr!("Prepared example, not a live AI answer"), palette(ui).info);
        if !self.is_open(student) {
            ui.label(tr!("Here you hunt for the mistake in a wrong solution of this step. It gives a lot away, so solve the step first."));
            self.is_early = ui.button(tr!("Show it anyway")).clicked();
            return;
        }
        if student.done().caught {
            badge(ui, tr!("You have caught this one"), palette(ui).good);
        }
        ui.label(tr!("This change sounds right, but it has a mistake. Read it, then build a board on which it goes wrong."));
        section(ui, tr!("The AI says"));
        ui.add(Prose::new(&catch.claim));
        code_block(ui, &catch.code.text);
    }

    pub fn board(&mut self, ui: &mut Ui, student: &mut Student) {
        let Some(catch) = student.step().catch.clone() else { return };
        match self.hunt.get_or_insert_with(|| Hunt::new(student, &catch)) {
            Ok(hunt) => hunt.ui(ui, student, &catch),
            Err(problem) => drop(problem_card(ui, problem)),
        }
    }
}

impl Hunt {
    fn new(student: &Student, catch: &Catch) -> Result<Self, Diagnostic> {
        let round = CatchRound::new(&student.lesson, student.step(), catch)?;
        let tools = round.tools()?;
        Ok(Self {
            tool: tools.first().map(|tool| tool.name.clone()).unwrap_or_default(),
            tools,
            board: round.start()?,
            round,
            cursor: (0, 0),
            judging: Waiting::default(),
            verdict: None,
            misses: 0,
        })
    }

    fn ui(&mut self, ui: &mut Ui, student: &mut Student, catch: &Catch) {
        let news = self.judging.poll(ui.ctx());
        let has_news = news.is_some();
        if let Some(verdict) = news {
            match verdict.as_ref().is_ok_and(Verdict::exposes) {
                // A board that was shown, also on an earlier day, is not the student's catch.
                true if !student.done().gave_up => student.note(|done| done.caught = true),
                true => {}
                false => self.misses += 1,
            }
            self.verdict = Some(verdict);
        }
        let looks = Looks::of(&student.lesson.mode.manifest, &self.board.board.states);
        section(ui, tr!("Your test board: click a cell to change it"));
        if self.tools.len() > 1 {
            let tools = self.tools.iter().map(|tool| (tool.name.clone(), tool.label.clone()));
            tabs(ui, &mut self.tool, &tools.collect::<Vec<_>>());
        }
        if let Some((x, y)) = self.pointed_cell(ui, &looks).or(self.typed_cell(ui)) {
            self.cursor = (x, y);
            self.set_board(self.round.place(&self.board, x, y, &self.tool));
            ui.ctx().request_repaint();
        }
        ui.horizontal_wrapped(|ui| self.buttons(ui, student, catch));
        if has_news {
            // On a phone the verdict starts below the window's edge.
            ui.scroll_to_cursor(Some(Align::Center));
        }
        match &self.verdict {
            Some(Ok(verdict)) => show_verdict(ui, verdict, catch, &looks),
            Some(Err(problem)) => drop(problem_card(ui, problem)),
            None => {}
        }
    }

    fn pointed_cell(&self, ui: &mut Ui, looks: &Looks) -> Option<(i64, i64)> {
        let picture = Picture::of_game(&self.board, looks).label(tr!("Your test board"));
        let shown = picture.show(ui, vec2(ui.available_width(), MAX_BOARD_HEIGHT));
        let (rect, grid) = (shown.rect, &self.board.board.grid);
        let shown = shown.interact(Sense::CLICK);
        let point = shown.interact_pointer_pos().filter(|_| shown.clicked())?;
        let cell = rect.width() / Canvas::extent(grid).x;
        Canvas::new(ui.painter().clone(), grid, rect.center(), cell).cell_at(point)
    }

    fn typed_cell(&mut self, ui: &mut Ui) -> Option<(i64, i64)> {
        let (grid, (x, y)) = (&self.board.board.grid, &mut self.cursor);
        let row = ui.horizontal_wrapped(|ui| {
            for (name, value, size) in [("x", x, grid.width()), ("y", y, grid.height())] {
                let label = ui.weak(name);
                ui.add(DragValue::new(value).range(0..=size.saturating_sub(1)))
                    .labelled_by(label.id);
            }
            quiet(ui, tr!("Change this cell")).clicked()
        });
        row.inner.then_some(self.cursor)
    }

    fn buttons(&mut self, ui: &mut Ui, student: &mut Student, catch: &Catch) {
        if primary(ui, tr!("Run it beside the reference")).clicked() {
            let (lesson, step) = (student.lesson.clone(), student.step().clone());
            let (catch, board) = (catch.clone(), self.board.clone());
            self.judging.start(move || CatchRound::new(&lesson, &step, &catch)?.judge(&board));
            ui.ctx().request_repaint();
        }
        if ui.button(tr!("Start again")).clicked() {
            self.set_board(self.round.start());
        }
        if self.misses >= MISSES_BEFORE_EXAMPLE
            && ui.button(tr!("Give up and show a board")).clicked()
        {
            student.note(|done| done.gave_up = true);
            self.set_board(self.round.example());
        }
    }

    fn set_board(&mut self, board: Result<Game, Diagnostic>) {
        self.judging = Waiting::default();
        self.verdict = board.map(|board| self.board = board).err().map(Err);
    }
}

fn show_verdict(ui: &mut Ui, verdict: &Verdict, catch: &Catch, looks: &Looks) {
    if verdict.exposes() {
        banner(ui, Tone::Good, tr!("Caught! On this board the change goes wrong."), |_| {});
        ui.add(Prose::new(&catch.lesson));
    } else {
        let text =
            tr!("On this board both do the same. Which case might the change have forgotten?");
        banner(ui, Tone::Info, text, |_| {});
    }
    let wrong_value = verdict.wrong.as_ref().map_or(&Data::Null, |(value, _)| value);
    let sides = [
        (tr!("The reference"), Ok(&verdict.right), wrong_value),
        (tr!("The AI's change"), verdict.wrong.as_ref(), &verdict.right.0),
    ];
    ui.columns(sides.len(), |columns| {
        for (ui, (title, result, other)) in columns.iter_mut().zip(sides) {
            ui.vertical(|ui| {
                section(ui, title);
                let text = result.map_or_else(|it| it.message.clone(), |it| in_brief(&it.0, other));
                ui.add(Label::new(RichText::new(text).monospace()).wrap());
                if let Ok((_, game)) = result {
                    Picture::of_game(game, looks)
                        .show(ui, vec2(ui.available_width(), MAX_BOARD_HEIGHT));
                }
            });
        }
    });
}

/// A probe's value. Of a long list, the items that the other side lacks come first.
fn in_brief(value: &Data, other: &Data) -> String {
    let plain = |value: &Data| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let text = match value.as_array() {
        Some(items) if items.is_empty() => tr!("nothing"),
        Some(items) => {
            let mut items: Vec<&Data> = items.iter().collect();
            if let Some(others) = other.as_array().filter(|_| items.len() > MAX_ITEMS) {
                items.sort_by_cached_key(|item| others.contains(item));
            }
            let more = (items.len() > MAX_ITEMS).then(|| "…".to_owned());
            let first = items.into_iter().take(MAX_ITEMS).map(plain);
            first.chain(more).collect::<Vec<_>>().join("\n")
        }
        None => plain(value),
    };
    text.chars().take(MAX_RESULT_LENGTH).collect()
}
