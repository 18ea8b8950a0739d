//! Takes cells and things out of a game for as long as a check still fails on it.

use crate::game::{Game, Value};

/// Something that a game can do without.
#[derive(Clone, Copy)]
enum Piece<'a> {
    Cell(usize),
    /// An item of the list in a field.
    Listed(&'a str, usize),
}

/// Tries to drop all pieces, then halves, then quarters and so on, and ends when no single piece
/// can go. `still_fails` gives `None` when there is no time for more tries.
pub(super) fn smallest(game: Game, mut still_fails: impl FnMut(&Game) -> Option<bool>) -> Game {
    let mut kept = pieces_of(&game);
    let mut run = kept.len();
    while !kept.is_empty() {
        let before = kept.len();
        let mut start = 0;
        while start < kept.len() {
            let mut fewer = kept.clone();
            fewer.drain(start..kept.len().min(start + run));
            match still_fails(&with_only(&game, &fewer)) {
                Some(true) => kept = fewer,
                Some(false) => start += run,
                None => return with_only(&game, &kept),
            }
        }
        // One piece that went may have been the only reason to keep another.
        if run == 1 && kept.len() == before {
            break;
        }
        run = run.min(kept.len()).div_ceil(2);
    }
    with_only(&game, &kept)
}

fn pieces_of(game: &Game) -> Vec<Piece<'_>> {
    let cells = game.board.grid.cells().iter().enumerate().filter(|(_, state)| **state != 0);
    let mut pieces: Vec<Piece> = cells.map(|(index, _)| Piece::Cell(index)).collect();
    for (field, things) in lists_of_things(game) {
        pieces.extend((0..things.len()).map(|index| Piece::Listed(field, index)));
    }
    pieces
}

fn lists_of_things(game: &Game) -> impl Iterator<Item = (&str, &[Value])> {
    let is_thing = |value: &Value| matches!(value, Value::Thing { .. });
    game.fields.iter().filter_map(move |(field, value)| match value {
        Value::List(items) if items.iter().all(is_thing) => Some((field.as_str(), &items[..])),
        _ => None,
    })
}

fn with_only(whole: &Game, pieces: &[Piece]) -> Game {
    let mut game = whole.clone();
    let cells = game.board.grid.cells_mut();
    cells.fill(0);
    for piece in pieces {
        if let Piece::Cell(index) = *piece {
            cells[index] = whole.board.grid.cells()[index];
        }
    }
    for (field, things) in lists_of_things(whole) {
        let kept = pieces.iter().filter_map(|piece| match *piece {
            Piece::Listed(owner, index) if owner == field => Some(things[index].clone()),
            _ => None,
        });
        game.fields.insert(field.to_owned(), Value::List(Vec::from_iter(kept).into()));
    }
    game.forget_lost_things();
    game
}
