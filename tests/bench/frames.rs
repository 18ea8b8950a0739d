//! The longest frame while scripts keep the runners busy. Run: `cargo bench --bench frames`.
//!
//! It is the app's own work for a frame, without the graphics card's. Where there is an editor, a
//! key is typed in every tenth frame.

#![allow(clippy::unwrap_used)]

#[path = "../suite/ui/window.rs"]
mod window;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use egui::Event;
use lifelab::classroom::HandIn;
use lifelab::lesson::{Lesson, MAIN_LESSON};
use lifelab::ui::Route;
use lifelab::ui::files::Answer;
use lifelab::workspace::Workspace;
use window::Window;

const TARGET: Duration = Duration::from_millis(50);
const FRAMES: usize = 300;

fn main() -> ExitCode {
    let spin = "fn on_click(game, x, y) { loop {} }";
    let ask = r#"fn on_click(game, x, y) { game.ask_bot("spin", #{}); }
                 fn on_bot(game, reply) { game.ask_bot("spin", #{}); }"#;
    let met = [
        measure("a hook that runs away", own_mode(spin)),
        measure("a bot that runs away at every move", own_mode(ask)),
        measure("a step whose checks run away", runaway_step()),
        measure("marking 30 students", marking()),
    ];
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn own_mode(script: &str) -> Window {
    let workspace = Workspace::in_memory();
    workspace.write("modes/own/mode.json", r#"{"version": 1}"#).unwrap();
    workspace.write("modes/own/game.rhai", &format!("{script}\n// ")).unwrap();
    workspace.write("modes/own/bots/spin.rhai", "fn choose(game, facts) { loop {} }").unwrap();
    let mut window = Window::with(workspace, Route::Scripts("own".into()), Window::LAPTOP);
    let cell = window.cell(1, 1);
    window.waits_for_runner = false;
    window.click_at(cell);
    type_at_the_end(window)
}

fn runaway_step() -> Window {
    let workspace = Workspace::in_memory();
    let script =
        "fn count_neighbours(game, x, y) { loop {} }\nfn will_live(alive, n) { loop {} }\n// ";
    workspace.write("cell-defense/00_warm_up.rhai", script).unwrap();
    let route = Route::Lesson { name: MAIN_LESSON.into(), step: Some("0".into()) };
    type_at_the_end(Window::with(workspace, route, Window::LAPTOP))
}

fn type_at_the_end(mut window: Window) -> Window {
    window.focus("Code of").keys(egui::Modifiers::COMMAND, egui::Key::End);
    window
}

fn marking() -> Window {
    let (class, lesson) =
        (Workspace::in_memory(), Lesson::load(&Workspace::in_memory(), MAIN_LESSON));
    for number in 0..30 {
        let (work, name) = (Workspace::in_memory(), format!("Student {number}"));
        for step in &lesson.as_ref().unwrap().steps {
            work.write(&step.file, &format!("{}\n// {name}", step.reference.text)).unwrap();
        }
        let hand_in = HandIn::collect(&work, &name).unwrap().0;
        class.write(&format!("{number}.lifelab"), &hand_in.to_json()).unwrap();
    }
    let mut window = Window::at(Route::Teacher);
    window.click("Choose a folder").pick(Answer::Folder(class));
    window
}

fn measure(what: &str, mut window: Window) -> bool {
    window.waits_for_runner = false;
    let (mut times, mut busy) = (Vec::new(), 0);
    for frame in 0..FRAMES {
        if frame % 10 == 0 {
            window.harness.event(Event::Text("a".into()));
        }
        let start = Instant::now();
        window.frames(1);
        times.push(start.elapsed());
        busy += usize::from(window.harness.state().service().is_busy());
        std::thread::sleep(Duration::from_millis(16).saturating_sub(start.elapsed()));
    }
    assert!(busy > 0, "no script ran in: {what}");
    times.sort();
    let (median, longest) = (times[FRAMES / 2], times[FRAMES - 1]);
    let verdict = if longest < TARGET { "met" } else { "MISSED" };
    println!(
        "{what}: median {median:.1?}, longest {longest:.1?}, {busy} of {FRAMES} beside a script: {verdict}"
    );
    longest < TARGET
}
