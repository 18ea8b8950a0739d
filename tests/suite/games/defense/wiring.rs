//! The wiring copes with steps that are missing or half-written.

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

/// Builds a block and a pulse beside the core, plays some rounds, and gives the texts it saw.
#[track_caller]
fn play(mode: Mode, what: &str) -> Vec<String> {
    let mut session = Session::start(mode, 1, Memory::new()).unwrap();
    let action = |name: &str| Input::Action(name.into());
    let mut inputs = vec![action("normal"), Input::Click(3, 3)];
    inputs.extend([Input::Tool("block".into()), Input::Click(12, 8)]);
    inputs.extend([Input::Tool("pulse".into()), Input::Click(18, 12)]);
    inputs.extend([action("launch"), action("next"), Input::Wait(1200), action("pause")]);
    let mut texts = Vec::new();
    for input in inputs {
        session.send(input);
        let view = session.view(Screen { width: 800, pointer: Some((7, 7)) });
        assert_eq!(session.problem(), None, "{what}");
        texts.extend(view.caption.clone());
        texts.extend(view.widgets.iter().filter_map(|widget| match widget {
            Widget::Text(text) => Some(text.clone()),
            _ => None,
        }));
    }
    texts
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
            let texts = play(mode, &odd.id);
            assert!(!texts.iter().any(|text| text.contains("gave")), "{}: {texts:?}", odd.id);
        }
    }
}

#[test]
fn a_result_of_the_wrong_kind_is_explained_and_the_game_goes_on() {
    let lesson = lesson();
    let cases = [
        ("0", "count_neighbours", "()", "count_neighbours gave no result."),
        ("0", "will_live", "\"yes\"", "will_live should give true or false"),
        ("1", "first_phase", "1", "first_phase should give a text"),
        ("1", "next_phase", "()", "next_phase gave no result."),
        ("1", "can_play_round", "1", "can_play_round should give true or false"),
        ("2", "pay_for_cell", "()", "pay_for_cell gave no result."),
        ("3", "pattern_library", "[]", "pattern_library should give an object"),
        ("3", "pattern_library", "#{ tub: [[1], [1, 1]] }", "should be equally long rows"),
        ("4", "placing_problem", "true", "placing_problem should give a text"),
        ("5", "make_wave", "#{}", "make_wave should give a list"),
        ("5", "make_wave", "[#{ x: 0, y: 0, speed: 1 }]", "no whole number called hp"),
        ("5", "make_wave", "[#{ x: 31, y: 0 }]", "(31, 0), which is off the board"),
        ("6", "move_enemy", "enemy.x = -1", "which is off the board"),
        ("6", "move_enemy", "enemy.y = 0.5", "no whole number called y"),
        ("7", "find_shields", "3", "find_shields should give a list"),
        ("8", "find_pulses", "[[1, 2]]", "no whole number called x"),
        ("10", "in_range", "()", "in_range gave no result."),
        ("10", "attack", "true", "attack gave true"),
        ("11", "earn_energy", "()", "earn_energy gave no result."),
        ("13", "wave_life", "1.5", "wave_life should give a whole number"),
        ("15", "life_percent", "\"100\"", "life_percent should give a whole number"),
        ("15", "choose_layout", "\"under\"", "choose_layout should give"),
        ("missiles", "missile_note", "true", "missile_note should give a text"),
    ];
    for (number, function, result, expected) in cases {
        let step = lesson.find(number).unwrap();
        let offer = step.offers.iter().find(|offer| offer.starts_with(function)).unwrap();
        let others = step.starter.replace(&format!("fn {function}("), "fn replaced(");
        let mut mode = lesson.mode.clone();
        rewrite(&mut mode, step, &format!("{others}\nfn {offer} {{ {result} }}"));
        let texts = play(mode, expected);
        assert!(texts.iter().any(|text| text.contains(expected)), "{expected}: {texts:?}");
    }
}
