//! The board that is kept between visits is never lost to a link, a file or a broken rule.

use egui::Key;
use lifelab::pattern;
use lifelab::ui::Route;
use lifelab::workspace::Workspace;

use super::{BOARD, Window, cells, empty, keys, life, opened};

const LAST: &str = "saves/life/last.rle";
const SCRIPT_PATH: &str = "modes/life/rules/mine.rhai";
const SCRIPT: &str = "fn states() { [\"a\", \"b\", \"c\"] }\nfn next_cell(cell, around) { cell }\n";

fn at_life(workspace: &Workspace) -> Window {
    Window::with(workspace.clone(), Route::Mode("life".into()), Window::LAPTOP)
}

/// A board with two cells side by side, drawn by hand.
fn drawn() -> Window {
    let mut window = empty();
    keys(&mut window, &[Key::Enter, Key::ArrowRight, Key::Enter]);
    window
}

fn earlier(window: &Window) -> usize {
    window.workspace.list("saves").iter().filter(|path| path.contains("earlier")).count()
}

#[test]
fn a_reload_brings_back_the_drawing_and_not_the_links_pattern() {
    let link = Route::from_link("#pattern=block").unwrap();
    let mut window = Window::at(link.clone());
    window.see("Population 4").click("Clear").focus(BOARD).key(Key::Enter).see("Population 1");
    assert!(window.route().continues(&link));
    window.reload().see("Population 1").pass(1.0).see("Population 1");
}

#[test]
fn a_drawing_is_kept_while_it_is_made() {
    drawn().until("the save", |window| {
        window.workspace.read(LAST).unwrap().is_some_and(|text| text.ends_with("2o!\n"))
    });
}

#[test]
fn a_drawing_is_set_aside_for_a_link_a_file_the_library_and_clear() {
    let ways: [fn(&mut Window); 4] = [
        |window| window.harness.state_mut().go(Route::from_link("#pattern=block").unwrap()),
        |window| _ = window.drop_file("block.rle", "2o$2o!"),
        |window| _ = window.click("Glider"),
        |window| _ = window.click("Clear"),
    ];
    for replace in ways {
        let mut window = drawn();
        replace(&mut window);
        let mut later = window.see("Earlier boards").reload();
        assert_eq!(cells(later.click("Earlier 1").see("Population 2")), "2o!");
    }
}

#[test]
fn looking_through_patterns_sets_nothing_aside() {
    let mut window = life();
    window.click("Glider").click("Reset").click("Pulsar").click("Random").click("Random").pass(2.0);
    let mut later = window.reload();
    later.click("Glider").pass(2.0).click("Home");
    assert_eq!(earlier(&later), 0);
}

#[test]
fn the_board_comes_back_while_its_rule_is_broken() {
    let workspace = Workspace::in_memory();
    workspace.write(SCRIPT_PATH, SCRIPT).unwrap();
    let mut window = at_life(&workspace);
    window
        .drop_file("a.rle", "x = 3, y = 1, rule = mine.rhai\nA.B!")
        .see("Population 2")
        .click("Home");
    workspace.write(SCRIPT_PATH, "fn next_cell(").unwrap();
    let mut window = at_life(&workspace);
    window.see("last good rule").focus(BOARD).key(Key::Enter).see("Population 3").click("Home");
    workspace.write(SCRIPT_PATH, &SCRIPT.replace("\"b\", \"c\"", "\"c\", \"b\"")).unwrap();
    assert_eq!(cells(at_life(&workspace).see("Population 3")), "2BA!");
}

#[test]
fn a_kept_board_that_cannot_be_opened_is_not_replaced() {
    let workspace = Workspace::in_memory();
    workspace.write(SCRIPT_PATH, "fn next_cell(").unwrap();
    workspace.write(LAST, "x = 3, y = 1, rule = mine.rhai\nA.B!\n").unwrap();
    at_life(&workspace).see("The board stays kept").focus(BOARD).key(Key::Enter).click("Home");
    workspace.write(SCRIPT_PATH, SCRIPT).unwrap();
    assert_eq!(cells(at_life(&workspace).click("Earlier 1").see("Population 2")), "A.B!");
}

fn square(side: usize) -> String {
    format!("x = {side}, y = {side}, rule = B/S012345678\n{}!", format!("{side}o$").repeat(side))
}

#[test]
fn a_board_of_over_a_million_cells_is_kept() {
    let mut window = life();
    window.drop_file("big.rle", square(1100)).see("Population 1210000");
    window.reload().see("Population 1210000");
}

#[test]
fn a_board_too_large_to_keep_says_so_and_can_be_saved() {
    let mut window = life();
    window.drop_file("huge.rle", square(3200)).see("is not kept when you leave");
    let file = window.click("Save as a file").saved_files().remove(0);
    assert_eq!(pattern::read(&file.bytes).unwrap().cells.population(), 3200 * 3200);
}

#[test]
fn an_exported_board_brings_its_own_script_and_replaces_none() {
    let mut window = life();
    window.drop_file("mine.rhai", SCRIPT).see("Life  ·  mine");
    window.drop_file("a.rle", "x = 3, y = 1, rule = mine.rhai\nA.B!").see("Population 2");
    let file = window.click("Save or export").click("RLE").saved_files().remove(0);

    let other = "fn next_cell(cell, around) { \"dead\" }";
    let mut friend = opened("o!");
    friend.drop_file("mine.rhai", other).see("Life  ·  mine");
    for _ in 0..2 {
        friend.drop_file(&file.name, file.bytes.clone()).see("Life  ·  mine-2").see("Population 2");
    }
    let mut scripts = friend.workspace.list("modes/life/rules");
    scripts.retain(|path| lifelab::mode::original(path).is_none());
    assert!(friend.workspace.exists("modes/life/rules/conway.rhai"));
    let texts: Vec<_> =
        scripts.iter().map(|path| friend.workspace.read(path).unwrap().unwrap()).collect();
    assert_eq!(texts, [SCRIPT, other]);
}
