//! The game plays at every stage of the lesson: with the first steps solved and starters after them.

use crate::base::{Diagnostic, Rng};
use crate::game::{Game, Input, Screen, View};
use crate::lesson::manifest::replace;
use crate::lesson::{Lesson, in_parallel};
use crate::mode::Mode;
use crate::tr;

const INPUTS: usize = 40;
const WIDTHS: [i64; 2] = [1024, 360];

/// Plays each stage and reports the first that fails. Later ones mostly fail for the same reason.
pub(super) fn at_every_stage(lesson: &Lesson, seed: u64) -> Option<Diagnostic> {
    let stages: Vec<usize> = (0..=lesson.steps.len()).collect();
    let problem_at = |solved: &usize| {
        let problem = play(&stage(lesson, *solved), seed.wrapping_add(*solved as u64)).err()?;
        let message = match solved.checked_sub(1).and_then(|last| lesson.steps.get(last)) {
            None => tr!("The game does not play with all starters. {problem}", problem),
            Some(step) => tr!(
                "The game does not play with the solutions up to {step} and starters after it. {problem}",
                step = step.id,
                problem
            ),
        };
        Some(Diagnostic::in_file(&problem.file, message))
    };
    in_parallel(&stages, problem_at).into_iter().flatten().next()
}

fn stage(lesson: &Lesson, solved: usize) -> Mode {
    let mut mode = lesson.mode.clone();
    for step in lesson.steps.iter().skip(solved) {
        let name = lesson.files.shown(&format!("{}/starter.rhai", step.id));
        replace(&mut mode, step, step.source(&name, &step.starter));
    }
    mode.sources.push(lesson.helpers.clone());
    mode
}

/// Plays as a curious student would who knows nothing about the game.
pub(super) fn play(mode: &Mode, seed: u64) -> Result<(), Diagnostic> {
    let program = mode.program()?;
    let mut game = program.new_game(seed)?;
    program.start(&mut game)?;
    let mut chance = Rng::new(seed);
    for width in WIDTHS.into_iter().cycle().take(INPUTS) {
        let size = game.board.size();
        let x = chance.between(0, size.width as i64 - 1);
        let y = chance.between(0, size.height as i64 - 1);
        let view =
            program.draw(&game, Screen { width, pointer: Some((x, y)), ..Screen::default() })?;
        let input = next_input(&game, &view, (x, y), &mut chance);
        program.apply(&mut game, &input)?;
    }
    Ok(())
}

fn next_input(game: &Game, view: &View, (x, y): (i64, i64), chance: &mut Rng) -> Input {
    let mut choices = Vec::new();
    for button in view.buttons().filter(|button| button.enabled) {
        let weight = if button.primary { 3 } else { 1 };
        choices.extend(std::iter::repeat_n(Input::Action(button.action.clone()), weight));
    }
    if view.dialog.is_none() {
        let tools = view.tools().filter(|tool| tool.button.enabled);
        choices.extend(tools.map(|tool| Input::Tool(tool.button.action.clone())));
        choices.extend([Input::Click(x, y), Input::Click(x, y), Input::Drag(x, y)]);
    }
    choices.extend(game.timers.until_next().map(Input::Wait));
    chance.shuffle(&mut choices);
    choices.pop().unwrap_or(Input::Wait(1))
}
