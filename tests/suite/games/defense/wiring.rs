//! The wiring copes with steps that are missing or half-written.

use lifelab::base::Diagnostic;
use lifelab::game::{Input, Memory, Screen, Widget};
use lifelab::lesson::{Lesson, Step};
use lifelab::mode::{Mode, Session};
use lifelab::workspace::Workspace;

use crate::common::Desk;

fn lesson() -> Lesson {
    Lesson::load(&Workspace::in_memory(), "cell-defense").unwrap()
}

fn rewrite(mode: &mut Mode, step: &Step, text: &str) {
    let source = mode.sources.iter_mut().find(|source| source.name == step.reference.name);
    source.unwrap().text = text.to_owned();
}

/// Builds a block and a pulse beside the core, plays some rounds, and gives the texts it saw
/// or the first error.
fn play(mode: Mode) -> Result<Vec<String>, Diagnostic> {
    let mut session = Session::start(mode, 1, Memory::new())?;
    let check = |session: &Session| session.problem().cloned().map_or(Ok(()), Err);
    check(&session)?;
    let action = |name: &str| Input::Action(name.into());
    let mut inputs = vec![action("normal"), Input::Click(3, 3)];
    inputs.extend([Input::Tool("block".into()), Input::Click(12, 8)]);
    inputs.extend([Input::Tool("pulse".into()), Input::Click(18, 12)]);
    inputs.extend([action("launch"), action("next"), Input::Wait(1200), action("pause")]);
    let mut texts = Vec::new();
    for input in inputs {
        session.send(input);
        let view = session.view(Screen { width: 800, pointer: Some((7, 7)), ..Screen::default() });
        texts.extend(view.caption.clone());
        texts.extend(view.widgets.iter().filter_map(|widget| match widget {
            Widget::Text(text) => Some(text.clone()),
            _ => None,
        }));
        check(&session)?;
    }
    Ok(texts)
}

#[test]
fn the_mode_passes_its_own_checks() {
    Desk::new().run(&["check", "--mode", "defense"]).exits(0).says("walks round a block");
}

#[test]
fn the_game_runs_with_any_one_step_done_or_left_out() {
    let lesson = lesson();
    for odd in &lesson.steps {
        let (mut only, mut without) = (lesson.mode.clone(), lesson.mode.clone());
        for step in &lesson.steps {
            let mode = if step.id == odd.id { &mut without } else { &mut only };
            rewrite(mode, step, &step.starter);
        }
        for mode in [only, without] {
            let texts = play(mode).unwrap();
            assert!(!texts.iter().any(|text| text.contains("chose")), "{}: {texts:?}", odd.id);
        }
    }
}

/// The finished game, in which one function has this body and the rest of its step is the starter.
fn with_body(lesson: &Lesson, function: &str, body: &str) -> (Mode, String) {
    let is_it = |offer: &&String| offer.starts_with(&format!("{function}("));
    let step = lesson.steps.iter().find(|step| step.offers.iter().any(|it| is_it(&it))).unwrap();
    let offer = step.offers.iter().find(is_it).unwrap();
    let others = step.starter.replace(&format!("fn {function}("), "fn replaced(");
    let mut mode = lesson.mode.clone();
    rewrite(&mut mode, step, &format!("fn {offer} {{ {body} }}\n{others}"));
    (mode, step.reference.name.clone())
}

#[test]
fn a_result_of_the_wrong_kind_is_an_error_at_the_function_that_gave_it() {
    let lesson = lesson();
    for (function, body, expected) in [
        ("count_neighbours", "()", "should give a whole number, but it gave nothing"),
        ("will_live", "\"yes\"", "should give true or false, but it gave the text"),
        ("first_phase", "1", "should give a text"),
        ("next_phase", "()", "but it gave nothing"),
        ("can_play_round", "1", "should give true or false"),
        ("pay_for_cell", "()", "but it gave nothing"),
        ("pattern_library", "[]", "should give an object"),
        ("pattern_library", "#{ tub: [[1], [1, 1]] }", "`tub` should be a list of equally long"),
        ("pattern_library", "#{ tub: [[2]] }", "rows of 0 and 1, but it is [[2]]"),
        ("pattern_library", "#{ tub: [[]] }", "rows of 0 and 1"),
        ("placing_problem", "true", "should give a text"),
        ("make_wave", "#{}", "should give a list"),
        ("make_wave", "[#{ x: 0, y: 0, speed: 1 }]", "`[0].hp` should be a whole number"),
        ("find_shields", "3", "should give a list"),
        ("find_pulses", "[[1, 2]]", "`[0]` should be an object with whole numbers `x` and `y`"),
        ("in_range", "()", "but it gave nothing"),
        ("attack", "true", "or nothing, written (), but it gave true"),
        ("earn_energy", "()", "but it gave nothing"),
        ("wave_life", "1.5", "should give a whole number"),
        ("life_percent", "\"100\"", "should give a whole number"),
        ("choose_layout", "\"under\"", "should give \"side\" or \"below\""),
        ("missile_note", "true", "should give a text"),
    ] {
        let (mode, file) = with_body(&lesson, function, body);
        let problem = play(mode).expect_err(function);
        assert_eq!((&problem.file, problem.line), (&file, 1), "{problem}");
        assert!(
            problem.message.contains(function) && problem.message.contains(expected),
            "{problem}"
        );
    }
}

#[test]
fn a_place_that_is_no_cell_is_explained_and_the_game_goes_on() {
    let lesson = lesson();
    for (function, body, expected) in [
        ("make_wave", "[#{ x: 31, y: 0, hp: 1, speed: 1 }]", "(31, 0), which is off the board"),
        ("find_shields", "[#{ x: -1, y: 0 }]", "(-1, 0), which is off the board"),
        ("move_enemy", "enemy.x = -1", "which is off the board"),
        ("move_enemy", "enemy.y = 0.5", "needs whole numbers"),
    ] {
        let texts = play(with_body(&lesson, function, body).0).unwrap();
        assert!(texts.iter().any(|text| text.contains(expected)), "{expected}: {texts:?}");
    }
}
