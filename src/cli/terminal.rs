//! `lifelab play MODE --terminal`: a mode's board as text, with its figures on top.

use std::io::IsTerminal;
use std::time::Duration;

use super::{Failure, output};
use crate::game::{Screen, Widget};
use crate::language::translate;
use crate::mode::{Mode, Session};
use crate::tr;

const CLEAR_SCREEN: &str = "\x1b[2J";
const TO_TOP_LEFT: &str = "\x1b[H";
const CLEAR_REST_OF_LINE: &str = "\x1b[K";

/// Prints the first frame and one for each ring of a timer. Only a pipe that is to get a
/// counted number of generations gets them as fast as they come.
pub(super) fn run(mode: Mode, seed: u64, generations: Option<u64>) -> Result<(), Failure> {
    let name = mode.name.clone();
    let mut session = Session::start(mode, seed, Default::default())?;
    if session.problem().is_none() && session.wakes_in().is_none() {
        return Err(Failure::Input(tr!(
            "The mode \"{name}\" waits for a player, so it needs the window. Try: lifelab play toy --terminal",
            name = name
        )));
    }
    let in_place = std::io::stdout().is_terminal();
    let mut lead_in = if in_place { CLEAR_SCREEN } else { "" };
    loop {
        let lines = frame(&mut session);
        session.problem().cloned().map_or(Ok(()), Err)?;
        let text = if in_place { fitted(lines) } else { lines.join("\n") };
        let is_read =
            output::deliver(|out| writeln!(out, "{}{text}", std::mem::take(&mut lead_in)))?;
        let is_done =
            generations.is_some_and(|last| session.game().generation.unsigned_abs() >= last);
        let Some(until) = session.wakes_in().filter(|_| is_read && !is_done) else { return Ok(()) };
        if in_place || generations.is_none() {
            std::thread::sleep(Duration::from_millis(until));
        }
        session.pass_time(until);
    }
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
