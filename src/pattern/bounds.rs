//! The end of a rule string that makes the board a torus or a box, such as `:T80,60`.

use super::error::excerpt;
use super::{MAX_DISTANCE, PatternError};
use crate::automaton::{Edge, Rect, Space};
use crate::tr;

pub fn suffix(space: Space) -> String {
    match space {
        Space::Plane => String::new(),
        Space::Bounded { area, edge: Edge::Torus } => format!(":T{},{}", area.width, area.height),
        Space::Bounded { area, edge: Edge::Box } => format!(":P{},{}", area.width, area.height),
    }
}

/// The space that a whole rule string asks for.
pub fn of_rule(rule: &str) -> Result<Space, PatternError> {
    let Some((_, written)) = rule.split_once(':') else { return Ok(Space::Plane) };
    let text: String = written.split_whitespace().flat_map(str::chars).take(100).collect();
    parse(&text.to_ascii_uppercase()).map_err(|cause| {
        tr!("Cannot use the bounds :{bounds}. {cause}", bounds = excerpt(written), cause).into()
    })
}

fn parse(text: &str) -> Result<Space, PatternError> {
    let unreadable = || PatternError::from(tr!("Write :T80,60 for a torus or :P80,60 for a box."));
    let (edge, size) = match text.split_at_checked(1) {
        None if text.is_empty() => return Ok(Space::Plane),
        Some(("T", size)) => (Edge::Torus, size),
        Some(("P", size)) => (Edge::Box, size),
        Some(("K", _)) => return Err(tr!("Klein bottles are not supported.").into()),
        Some(("C", _)) => return Err(tr!("Cross-surfaces are not supported.").into()),
        Some(("S", _)) => return Err(tr!("Spheres are not supported.").into()),
        _ => return Err(unreadable()),
    };
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    let side = |side: &str| {
        let (length, shift) = side.split_at(side.find(['+', '-']).unwrap_or(side.len()));
        if length.is_empty() || !length.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(unreadable());
        }
        if !matches!(shift, "" | "+0" | "-0") {
            return Err(tr!("Shifted tori are not supported.").into());
        }
        let length = length.parse().ok().filter(|length| *length <= MAX_DISTANCE as u64);
        length.ok_or_else(|| tr!("The board is over the size limit.").into())
    };
    match (side(width)?, side(height)?) {
        (0, 0) => Ok(Space::Plane),
        (0, _) | (_, 0) => {
            Err(tr!("Tubes and strips, which are endless in one direction, are not supported.")
                .into())
        }
        // Golly puts the middle of a board at (0, 0).
        (width, height) => {
            Ok(Space::Bounded { area: Rect::of_size(width, height).centred_on((0, 0)), edge })
        }
    }
}
