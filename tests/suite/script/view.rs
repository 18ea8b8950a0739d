//! What `draw` can ask for: buttons with values, a torus, and no more than the window can paint.

use lifelab::automaton::Edge;
use lifelab::game::{Drawing, Input, Memory, Screen, View};
use lifelab::mode::Session;
use serde_json::json;

use crate::mode::{field, mode_of, play};

fn view_of(session: &mut Session) -> View {
    View::clone(&session.view(Screen::default()))
}

/// On a 7×5 torus.
fn on_torus(script: &str) -> Session {
    let mut mode = mode_of(&[("main.rhai", script)]);
    mode.manifest.board.edge = Edge::Torus;
    Session::start(mode, 1, Memory::new()).unwrap()
}

#[test]
fn a_button_hands_its_value_to_on_action() {
    let mut session = play(
        r#"fn fields() { #{ got: [] } }
        fn on_action(game, action, value) { game.got.push([action, type_of(value), value]); }
        fn draw(game, view) {
            for value in [3, 2.0, "a 1", [1, #{ x: 2 }], ()] { view.button("B", "pick 1", #{ value: value }); }
            view.button("Plain", "go on");
        }"#,
    );
    for button in view_of(&mut session).buttons() {
        session.send(Input::Action(button.action.clone()));
    }
    let expected = json!([
        ["pick 1", "i64", 3],
        ["pick 1", "f64", 2.0],
        ["pick 1", "string", "a 1"],
        ["pick 1", "array", [1, {"x": 2}]],
        ["pick 1", "()", null],
        ["go on", "()", null],
    ]);
    assert_eq!(field(&session, "got"), expected);
}

#[test]
fn a_hook_without_a_value_gets_the_whole_action_and_refuses_a_button_with_one() {
    let mut session = play(
        r#"fn on_action(game, action) { game.phase = action; }
        fn draw(game, view) { if game.phase != "" { view.button("B", "level", #{ value: 3 }); } }"#,
    );
    session.send(Input::Action("level 3".into()));
    assert_eq!(session.game().phase, "level 3");
    view_of(&mut session);
    assert!(session.problem().unwrap().message.contains("on_action(game, action, value)"));
}

#[test]
fn a_rectangle_on_a_torus_holds_the_cells_that_cell_gives() {
    let session = on_torus(
        r#"fn on_start(game) {
            game.fill("alive", 0.5);
            for x in [-9, -1, 0, 5, 20] { for y in [-6, -1, 3] { for size in [[0, 2], [3, 3], [7, 5], [-1, 2]] {
                let expected = 0;
                for dx in 0..size[0] { for dy in 0..size[1] { if game.is_alive(x + dx, y + dy) { expected += 1; } } }
                if game.count("alive", x, y, size[0], size[1]) != expected { throw [x, y, size]; }
            } } }
            print(game.count("alive", -3, 2, 100, 100) == game.population);
            game.clear();
            game.set_cell(0, 0, "alive");
            print(game.evolve_until(9, [#{ state: "alive", x: 6, y: 4, width: 2, height: 2 }]));
        }"#,
    );
    assert_eq!(session.problem(), None);
    assert_eq!([&session.printed()[0].text, &session.printed()[1].text], ["true", "0"]);
}

#[test]
fn ghosts_and_areas_wrap_round_a_torus() {
    let script = r#"fn draw(game, view) { view.ghost([[1, 1]], 6, -1, "red"); view.area(6, 1, 3, 2, "red"); }"#;
    let drawings = view_of(&mut on_torus(script)).drawings;
    assert!(
        matches!(&drawings[..], [
            Drawing::Ghost { cells, .. },
            Drawing::Area { x: 6, y: 1, width: 1, height: 2, .. },
            Drawing::Area { x: 0, y: 1, width: 2, height: 2, .. },
        ] if *cells == [(6, 4), (0, 4)]),
        "{drawings:?}"
    );
}

#[test]
fn a_view_is_bounded_by_what_it_would_draw() {
    let problem_of = |count: usize, call: &str| {
        let mut session = play(&format!(
            r#"fn draw(game, view) {{
                let row = []; row.pad(250, 1); let rows = []; rows.pad(250, row);
                let corners = []; corners.pad(5000, [1, 2]); let text = ""; text.pad(5000, 'x');
                for i in 0..{count} {{ view.{call}; }}
            }}"#
        ));
        view_of(&mut session);
        session.problem().cloned()
    };
    for (count, call) in [
        (40, r#"ghost(rows, 0, 0, "red")"#),
        (1500, r#"label(1, 1, text, "red")"#),
        (100, r#"outline(corners, "red")"#),
        (100, "text(text)"),
        (100, r#"button(text, "go")"#),
    ] {
        assert_eq!(problem_of(1, call), None);
        let problem = problem_of(count, call).unwrap();
        assert!(problem.line == 4 && problem.message.contains("100000 letters"), "{problem}");
    }
}

#[test]
fn a_thing_is_refused_as_a_buttons_value_since_it_would_arrive_as_a_copy() {
    for value in ["game.cats[0]", "game.cats", "#{ cat: game.cats[0] }"] {
        let script = format!(
            r#"fn fields() {{ #{{ cats: [#{{ x: 1 }}] }} }} fn on_action(game, action, value) {{}}
            fn draw(game, view) {{ view.button("B", "pick", #{{ value: {value} }}); }}"#
        );
        let (program, game) = super::started(&[super::source(&script)]).unwrap();
        let problem = program.draw(&game, Default::default()).unwrap_err();
        assert!(problem.message.contains("cannot be a thing"), "{problem}");
    }
}
