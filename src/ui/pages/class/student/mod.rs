//! What is this one doing? A student's code as they type, and all that goes with it.

mod answers;
mod code;
mod feedback;
mod game;
mod history;
mod results;

use std::sync::Arc;

use egui::{ComboBox, Frame, Margin, ScrollArea, Ui, UiBuilder};

use super::lines;
use super::marks::ClassMarks;
use crate::classroom::HandIn;
use crate::lesson::{Lesson, Progress, Step, StepStanding};
use crate::live::LiveClass;
use crate::remote::api::StudentId;
use crate::remote::api::class::{LowerHand, Tile};
use crate::tr;
use crate::ui::Shell;
use crate::ui::theme::{bold, is_narrow, palette};
use crate::ui::widgets::{self, Icon};
use crate::workspace::path::file_name;
use answers::Answers;
use code::code_view;
use feedback::OwnModes;
use game::StudentGame;
use history::History;

/// Of the scripts outside the lesson, the list offers so many.
const MAX_OTHERS: usize = 200;

pub(super) struct StudentView {
    pub student: StudentId,
    /// The path of the script that the teacher has picked. Without one, it follows the student.
    picked: Option<String>,
    pane: Pane,
    answers: Answers,
    history: History,
    game: Option<StudentGame>,
    own_modes: OwnModes,
}

/// What stands beside the code. In a narrow window, the code is one of them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pane {
    Code,
    Checks,
    Answers,
    History,
    Game,
    Points,
    OwnModes,
}

/// The script that is looked at.
struct Viewed {
    student: StudentId,
    /// Theirs in the gradebook.
    key: String,
    work: Arc<HandIn>,
    lesson: Arc<Lesson>,
    path: String,
}

impl StudentView {
    pub fn new(student: StudentId) -> Self {
        let (picked, answers, history, game, own_modes) = Default::default();
        Self { student, picked, pane: Pane::Code, answers, history, game, own_modes }
    }

    /// An own mode that is being played fills the page.
    pub fn shows_game(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let is_playing = self.own_modes.played.is_some();
        self.own_modes.played.take_if(|view| !view.ui(ui, shell));
        is_playing
    }

    /// Gives whether it stays open.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        class: &mut LiveClass,
        marks: &mut ClassMarks,
        shell: &mut Shell,
    ) -> bool {
        let Some(tile) = class.tile(self.student).cloned() else { return false };
        let stays = header(ui, &tile, class);
        let Some(viewed) = self.viewed(&tile, class) else {
            ui.weak(tr!("Asking the server."));
            return stays;
        };
        viewed.lesson.translations.activate();
        // The student may open another step while the teacher is writing about this one.
        if ui.ctx().text_edit_focused() {
            self.picked = Some(viewed.path.clone());
        }
        if is_narrow(ui.ctx()) {
            self.picker(ui, &viewed, class);
            self.panes(ui, &viewed, class, marks, shell);
            return stays;
        }
        if self.pane == Pane::Code {
            self.pane = Pane::Checks;
        }
        let (left, right) = ui.available_rect_before_wrap().split_left_right_at_fraction(0.5);
        ui.scope_builder(UiBuilder::new().max_rect(left.with_max_x(left.right() - 12.0)), |ui| {
            self.picker(ui, &viewed, class);
            self.code(ui, &viewed, class);
        });
        let right = UiBuilder::new().max_rect(right);
        ui.scope_builder(right, |ui| self.panes(ui, &viewed, class, marks, shell));
        stays
    }

    fn viewed(&self, tile: &Tile, class: &mut LiveClass) -> Option<Viewed> {
        let (work, usual) = (class.work(self.student)?, class.settings()?.lesson.clone());
        let of_pick = self.picked.as_deref().and_then(|path| path.split('/').next());
        let names = of_pick.into_iter().chain([tile.status.lesson.as_str(), &usual]);
        let lesson = names.chain([crate::lesson::MAIN_LESSON]).find_map(|it| class.lesson(it))?;
        let open = lesson.steps.iter().position(|step| step.id == tile.status.step);
        let last = || work.progress.get(&lesson.name).map_or(0, |it| it.place_in(&lesson));
        let own = || lesson.steps[open.unwrap_or_else(last)].file.clone();
        let path = self.picked.clone().unwrap_or_else(own);
        Some(Viewed { student: self.student, key: self.student.to_string(), work, lesson, path })
    }

    /// The lesson's scripts, then all others that the student has changed.
    fn picker(&mut self, ui: &mut Ui, viewed: &Viewed, class: &LiveClass) {
        let Viewed { work, lesson, path: shown, .. } = viewed;
        let has_picked = self.picked.is_some();
        let choices = |ui: &mut Ui| {
            let others = work.files.keys().map(String::as_str).filter(|path| {
                path.ends_with(".rhai") && lesson.starters().all(|(own, _)| own != *path)
            });
            let steps = lesson.steps.iter().map(|step| step.file.as_str());
            for path in steps.chain([lesson.helpers.name.as_str()]).chain(others.take(MAX_OTHERS)) {
                if ui.selectable_label(path == shown, script_title(path, work, class)).clicked() {
                    self.picked = Some(path.to_owned());
                }
            }
        };
        let follows = ui.horizontal_wrapped(|ui| {
            let list = ComboBox::from_id_salt("script").width(ui.available_width().min(420.0));
            let list =
                list.selected_text(script_title(shown, work, class)).truncate().height(420.0);
            list.show_ui(ui, choices).response.accessible_name(tr!("Step or script"));
            has_picked && widgets::quiet(ui, tr!("Follow the student"))
        });
        self.picked.take_if(|_| follows.inner);
    }

    fn code(&mut self, ui: &mut Ui, viewed: &Viewed, class: &mut LiveClass) {
        let report =
            viewed.step().and_then(|step| class.report(self.student, &viewed.lesson, step));
        let problem =
            report.as_ref().and_then(|it| it.failures().find_map(|(_, it)| it.problem.as_ref()));
        let error = problem.filter(|it| it.file == viewed.path).map(|problem| problem.line);
        let scroll = ScrollArea::vertical().id_salt(("code", &viewed.path)).auto_shrink(false);
        let (path, text, mut review) = (&viewed.path, viewed.text(), viewed.review(class));
        let comments = review.line_comments(path, &text);
        scroll.show(ui, |ui| {
            let mut last = 0;
            let below = |ui: &mut Ui, line| {
                last = line;
                let frame = Frame::NONE.inner_margin(Margin::symmetric(8, 0));
                if comments.has_any_on(line) {
                    frame.show(ui, |ui| review.below_line(ui, &comments, line));
                }
            };
            if let Some(line) = code_view(ui, &text, error, below) {
                review.comment_on_line(ui, path, &text, line);
            }
            review.below_script(ui, &comments, last);
            let label = match viewed.step() {
                Some(step) => tr!("Comment on step {key}", key = step.key()),
                None => tr!("Comment on {file}", file = file_name(path)),
            };
            review.file_comments(ui, path, label);
            ui.weak(tr!("To comment on a line, click it."));
        });
    }

    fn panes(
        &mut self,
        ui: &mut Ui,
        viewed: &Viewed,
        class: &mut LiveClass,
        marks: &mut ClassMarks,
        shell: &mut Shell,
    ) {
        let panes = [
            (Pane::Code, tr!("Code")),
            (Pane::Checks, tr!("Checks")),
            (Pane::Answers, tr!("Answers")),
            (Pane::History, tr!("History")),
            (Pane::Game, tr!("Game")),
            (Pane::Points, tr!("Points")),
            (Pane::OwnModes, tr!("Own modes")),
        ];
        let panes = &panes[usize::from(!is_narrow(ui.ctx()))..];
        widgets::tabs_or_list(ui, tr!("Part of their work"), &mut self.pane, panes);
        self.game.take_if(|game| self.pane != Pane::Game || !game.is_of(viewed));
        match self.pane {
            Pane::Code => self.code(ui, viewed, class),
            Pane::Checks => scrolled(ui, "checks", |ui| results::ui(ui, viewed, class)),
            Pane::Answers => scrolled(ui, "answers", |ui| self.answers.ui(ui, viewed)),
            Pane::History => scrolled(ui, "history", |ui| self.history.ui(ui, viewed, class)),
            Pane::Points => {
                scrolled(ui, "points", |ui| feedback::points(ui, viewed, class, marks, shell))
            }
            Pane::OwnModes => scrolled(ui, "own", |ui| self.own_modes.ui(ui, viewed, class, shell)),
            Pane::Game => {
                let game = self.game.get_or_insert_with(|| StudentGame::new(viewed, shell));
                game.ui(ui, viewed, shell);
            }
        }
    }
}

impl Viewed {
    /// The helpers and a mode's scripts belong to none.
    fn step(&self) -> Option<&Step> {
        self.lesson.steps.iter().find(|step| step.file == self.path)
    }

    fn starter(&self) -> &str {
        self.lesson.starters().find(|(path, _)| *path == self.path).map_or("", |(_, text)| text)
    }

    fn text(&self) -> String {
        self.work.text(&self.path).unwrap_or_else(|| self.starter().to_owned())
    }

    fn progress(&self) -> Progress {
        self.work.progress.get(&self.lesson.name).cloned().unwrap_or_default()
    }
}

/// Gives whether the view stays open.
fn header(ui: &mut Ui, tile: &Tile, class: &mut LiveClass) -> bool {
    let colours = palette(ui);
    let facts = |ui: &mut Ui, class: &mut LiveClass| {
        let minutes = class.minutes_without_progress(tile);
        if !tile.is_online {
            widgets::badge(ui, tr!("Not here"), colours.weak);
        } else if class.is_stuck(tile) {
            widgets::badge(ui, tr!("{minutes} min without progress", minutes), colours.warning);
        }
        if tile.hand_seconds.is_some()
            && widgets::framed_button(ui, Icon::Hand, tr!("Lower the hand"))
        {
            class.send(LowerHand { student: tile.student });
        }
    };
    let is_wide = !is_narrow(ui.ctx());
    let goes_back = ui.horizontal(|ui| {
        let goes_back = widgets::icon_button(ui, Icon::Back, tr!("Back to the class"));
        let room = egui::vec2(ui.available_width().min(420.0), ui.spacing().interact_size.y);
        ui.allocate_ui(room, |ui| widgets::name_label(ui, &tile.name, bold(20.0), colours.text));
        if is_wide {
            facts(ui, class);
            let place = lines::place(class, &tile.status).replace(char::is_control, " ");
            widgets::name_label(ui, &place, egui::FontId::proportional(14.0), colours.weak);
        }
        goes_back
    });
    if !is_wide && (!tile.is_online || class.is_stuck(tile) || tile.hand_seconds.is_some()) {
        ui.horizontal_wrapped(|ui| facts(ui, class));
    }
    !goes_back.inner
}

/// A step's heading with how it stands, or else the script's path.
fn script_title(path: &str, work: &HandIn, class: &LiveClass) -> String {
    let title = || {
        let lesson = class.lesson(path.split('/').next()?)?;
        let step = lesson.steps.iter().find(|step| step.file == path)?;
        let sign = match work.progress.get(&lesson.name).map(|it| it.of(step).standing()) {
            Some(StepStanding::Passed) => " ✔",
            _ => "",
        };
        Some(step.heading() + sign)
    };
    title().unwrap_or_else(|| path.to_owned())
}

fn scrolled(ui: &mut Ui, salt: &str, content: impl FnOnce(&mut Ui)) {
    let scroll = ScrollArea::vertical().id_salt(salt).auto_shrink(false);
    scroll.show(ui, |ui| widgets::card(ui, content));
}
