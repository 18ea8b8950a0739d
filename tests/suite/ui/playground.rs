//! A small mode for the tests of the game screen.

use egui::Vec2;
use lifelab::ui::Route;
use lifelab::workspace::Workspace;

use super::Window;

pub const SCRIPT_PATH: &str = "modes/yard/game.rhai";

pub const SCRIPT: &str = r#"const COST = 1;
fn fields() { #{ heard: "nothing", runners: [#{ x: 0, y: 9, hp: 5 }], asks: false } }
fn next_cell(cell, around) {
    let n = around.alive;
    if n == 3 || (n == 2 && cell == "alive") { "alive" } else { "dead" }
}
fn on_start(game) { game.max_energy = 50; game.energy = 50; }
fn on_click(game, x, y) {
    game.heard = `click ${x} ${y} ${game.tool}`;
    game.spend(COST);
    game.set_cell(x, y, "alive");
}
fn on_drag(game, x, y) { game.set_cell(x, y, "alive"); }
fn on_key(game, key) { if key != "escape" { game.heard = `key ${key}`; } }
fn on_code(game, data) { game.heard = `code ${data.word}`; }
fn on_turn(game) {
    game.evolve();
    for runner in game.runners { runner.x += 1; }
    game.beam(0, 0, 5, 5, "cyan"); game.burst(5, 5, "red");
    game.ripple(5, 5, 2, "blue"); game.popup(5, 5, "Ouch", "white");
}
fn on_action(game, action) {
    game.heard = action;
    switch action {
        "turn" => game.next_turn(),
        "run" => game.start_timer("turn", 500),
        "ask" | "answer" => game.asks = !game.asks,
        "fail" => throw "The sky fell",
        "share" => game.share(#{ word: "hello" }),
        "keep" => game.remember("best", 7),
        "say" => game.say("Good morning"),
        "quit" => game.quit(),
    }
}
fn draw(game, view) {
    view.energy_bar();
    view.stat("Heard", game.heard);
    view.stat("Turn", game.turn);
    view.stat("Best", game.recall("best", 0));
    view.button("Next", "turn", #{ key: "space" });
    for action in ["run", "ask", "fail", "share", "keep", "say", "quit"] { view.button(action, action); }
    view.button("Locked", "locked", #{ key: "l", enabled: false });
    view.tool("Brush", "brush", #{ key: "1", pattern: [[1, 1]], note: "Paints" });
    view.legend();
    for runner in game.runners { view.thing(runner, #{ symbol: "star", bar: [runner.hp, 5] }); }
    if view.pointer != () { view.caption(`Over ${view.pointer.x} ${view.pointer.y}`); }
    if game.asks {
        view.dialog("A question", "Shall we?");
        view.button("Yes", "answer", #{ key: "enter" });
    }
}
"#;

pub fn workspace(script: &str, width: usize, height: usize) -> Workspace {
    let workspace = Workspace::in_memory();
    let manifest = serde_json::json!({
        "version": 1, "title": "Yard", "board": { "width": width, "height": height },
        "states": { "alive": { "motion": "pulse" } },
    });
    workspace.write("modes/yard/mode.json", &manifest.to_string()).unwrap();
    workspace.write(SCRIPT_PATH, script).unwrap();
    workspace
}

pub fn route() -> Route {
    Route::Mode("yard".into())
}

pub fn open() -> Window {
    open_with(SCRIPT, Window::LAPTOP)
}

pub fn open_with(script: &str, size: Vec2) -> Window {
    Window::with(workspace(script, 20, 10), route(), size)
}

/// Saves the script with one text replaced, as an outside editor would.
pub fn edit(window: &Window, old: &str, new: &str) {
    assert!(SCRIPT.contains(old), "{old}");
    window.workspace.write(SCRIPT_PATH, &SCRIPT.replace(old, new)).unwrap();
}
