//! A student at the workbench, in the whole app.

mod assistant;
mod catch;
mod documents;
mod hand_in;
mod hints;
mod inspection;
mod media;
mod primer;
mod steps;

use egui::{Event, Key, Modifiers};
use lifelab::lesson::{Lesson, MAIN_LESSON, Progress, Step, StepProgress};
use lifelab::ui::Route;
use lifelab::workspace::{Settings, Workspace};

use crate::ui::Window;

/// Step 6, right on one axis only.
const HALF_RIGHT: &str = "fn move_enemy(enemy, core) {
    let gap = core.x - enemy.x;
    enemy.x += sign(gap);
}
";

fn step(key: &str) -> Step {
    Lesson::load(&Workspace::in_memory(), MAIN_LESSON).unwrap().find(key).unwrap().clone()
}

fn route(key: &str) -> Route {
    Route::Lesson { name: MAIN_LESSON.into(), step: Some(key.into()) }
}

/// The workbench at a step, in a workspace that has these files.
fn bench(key: &str, files: &[(&str, &str)]) -> Window {
    let workspace = calm(Workspace::in_memory());
    for (path, text) in files {
        workspace.write(path, text).unwrap();
    }
    Window::with(workspace, route(key), Window::LAPTOP)
}

/// Without a blinking cursor, the window rests exactly when no job or save is pending.
pub fn calm(workspace: Workspace) -> Workspace {
    Settings::update(&workspace, |settings| settings.reduced_motion = true).unwrap();
    workspace
}

impl Window {
    /// Clicks once nothing is pending, so that no result can move the control meanwhile.
    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        self.rect(label);
        self.assert_rests().click(label)
    }

    /// Pastes over all the code in the editor.
    pub fn rewrite(&mut self, code: &str) -> &mut Self {
        self.focus("Code of ").keys(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Paste(code.into()));
        self.frames(2)
    }

    /// Waits until the saved progress of a step is as `holds` wants it.
    #[track_caller]
    fn saves(&mut self, step: &Step, holds: impl Fn(&StepProgress) -> bool) -> &mut Self {
        self.until("the saved progress", |window| {
            holds(Progress::load(&window.workspace, MAIN_LESSON).unwrap().of(step))
        })
    }

    #[track_caller]
    pub fn file_says(&mut self, path: &str, text: &str) -> &mut Self {
        self.until(text, |window| window.workspace.read(path).unwrap().as_deref() == Some(text))
    }

    /// Runs code in the console on the game as it is now.
    fn try_out(&mut self, code: &str) -> &mut Self {
        self.choose("Console").focus("Code to try").type_text(code).key(Key::Enter)
    }
}
