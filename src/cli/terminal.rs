//! `lifelab play MODE --terminal`: a mode's board as text, with its figures on top.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use super::{CommandError, output};
use crate::base::language::translate;
use crate::game::{Input, Screen, Widget};
use crate::mode::{Mode, Session};
use crate::tr;

const CLEAR_SCREEN: &str = "\x1b[2J";
const TO_TOP_LEFT: &str = "\x1b[H";
const CLEAR_REST_OF_LINE: &str = "\x1b[K";

/// A mode counts as never evolving if this many rings of its timers bring no generation, or as
/// many as can be tried in this time.
const MAX_IDLE_RINGS: usize = 10_000;
const MAX_LOOK_AHEAD: Duration = Duration::from_secs(5);

/// Prints the first frame and one for each ring of a timer. Only a pipe that is to get a
/// counted number of generations gets them as fast as they come.
pub(super) fn run(mode: Mode, seed: u64, generations: Option<u64>) -> Result<(), CommandError> {
    let name = mode.name.clone();
    let mut session = Session::start(mode, seed, Default::default())?;
    if session.problem().is_none() && session.wakes_in().is_none() {
        return Err(CommandError::Input(tr!(
            "The mode \"{name}\" waits for a player, so it needs the window. Try: lifelab play toy --terminal",
            name
        )));
    }
    let in_place = std::io::stdout().is_terminal();
    let mut lead_in = if in_place { CLEAR_SCREEN } else { "" };
    // A mode may start its board anew, so the generations are counted here.
    let mut done = session.game().generation.unsigned_abs();
    let mut is_generation_due = false;
    loop {
        let lines = frame(&mut session);
        session.problem().cloned().map_or(Ok(()), Err)?;
        let text = if in_place { fitted(lines) } else { lines.join("\n") };
        let is_read =
            output::deliver(|out| writeln!(out, "{}{text}", std::mem::take(&mut lead_in)))?;
        if !is_read || generations.is_some_and(|last| done >= last) {
            return Ok(());
        }
        let Some(until) = session.wakes_in() else {
            output::warn(&tr!(
                "The mode has stopped its timers after {count} generation."
                    | "The mode has stopped its timers after {count} generations.",
                count = done
            ));
            return Ok(());
        };
        if in_place || generations.is_none() {
            std::thread::sleep(Duration::from_millis(until));
        }
        let before = session.game().generation;
        session.pass_time(until);
        let new = generations_between(before, session.game().generation);
        done = done.saturating_add(new);
        if new > 0 {
            is_generation_due = false;
        } else if generations.is_some() && !is_generation_due {
            if runs_idle(&session) {
                return Err(CommandError::Input(tr!(
                    "The mode \"{name}\" runs no further generation after {count}, so --generations would never be reached. Its timers run, but nothing calls `game.evolve()`.",
                    name,
                    count = done
                )));
            }
            is_generation_due = true;
        }
    }
}

fn generations_between(before: i64, after: i64) -> u64 {
    after.abs_diff(if after < before { 0 } else { before })
}

/// Plays ahead on a copy, to see whether the timers go on and on with no generation.
fn runs_idle(session: &Session) -> bool {
    let (mut game, began) = (session.game().clone(), Instant::now());
    for _ in (0..MAX_IDLE_RINGS).take_while(|_| began.elapsed() < MAX_LOOK_AHEAD) {
        let (before, Some(until)) = (game.generation, game.timers.until_next()) else {
            return false;
        };
        let has_failed = session.program().apply(&mut game, &Input::Wait(until)).is_err();
        if has_failed || generations_between(before, game.generation) > 0 {
            return false;
        }
    }
    true
}

fn frame(session: &mut Session) -> Vec<String> {
    let view = session.view(Screen::default());
    let figure = |widget: &Widget| match widget {
        Widget::Stat { label, value } => {
            Some(format!("{} {value}", translate(label)).replace(char::is_control, " "))
        }
        _ => None,
    };
    let figures = view.widgets.iter().filter_map(figure).collect::<Vec<_>>().join("   ");
    let rows = session.program().rows_of(view.board.as_ref().unwrap_or(&session.game().board.grid));
    std::iter::once(figures).chain(rows).collect()
}

/// Cuts the frame to the terminal, since one that wraps or scrolls cannot be drawn over.
fn fitted(lines: Vec<String>) -> String {
    let size = terminal_size::terminal_size();
    let (width, height) =
        size.map_or((usize::MAX, usize::MAX), |(width, height)| (width.0.into(), height.0.into()));
    let cut = |line: &String| {
        let line: String = line.chars().take(width).collect();
        // On a full line, this would clear the last letter.
        if line.chars().count() < width { line + CLEAR_REST_OF_LINE } else { line }
    };
    let shown: Vec<_> = lines.iter().take(height.saturating_sub(1).max(1)).map(cut).collect();
    format!("{TO_TOP_LEFT}{}", shown.join("\n"))
}
