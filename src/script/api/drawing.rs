//! Script functions that draw on the board.

use rhai::Dynamic;

use super::call::Given;
use super::panel::{change_view, count_size};
use super::{Api, Call};
use crate::automaton::Edge;
use crate::game::{Colour, Drawing};
use crate::script::error::Outcome;
use crate::script::handles::ThingHandle;
use crate::script::{limits, values};
use crate::{tr, tr_later};

#[rustfmt::skip]
pub(super) fn add(api: &mut Api) {
    api.group(tr_later!("Drawing on the board"));
    api.property("view.pointer", tr_later!("The cell under the pointer as `#{x, y}`, or `()`."),
        |call| Ok(call.view()?.screen.pointer.map_or(Dynamic::UNIT, |(x, y)| values::place(x, y))), None);
    api.function("view.thing(thing, options?)", tr_later!("Draws an object that has `x` and `y`, with \
            its `symbol` (a shape, a letter or an emoji) and `colour`. Options: `symbol`, \
            `colour`, `size`, and `bar: [left, most]`."), thing);
    api.function("view.ghost(pattern, x, y, colour)", tr_later!("A see-through pattern, as a preview."), ghost);
    api.function("view.area(x, y, width, height, colour)", tr_later!("Tints a rectangle of cells."), area);
    api.function("view.circle(x, y, radius, colour)", tr_later!("A circle round a cell."), |call| {
        let (x, y) = (call.at(0).number()?, call.at(1).number()?);
        draw(call, Drawing::Circle { x, y, radius: call.at(2).number()?, colour: call.at(3).colour()? })
    });
    api.function("view.outline(corners, colour)", tr_later!("A line through a list of `[x, y]`. \
            With three or more it is closed."),
        |call| draw(call, Drawing::Outline { corners: call.at(0).each(|corner| pair(&corner, |part| part.number()))?, colour: call.at(1).colour()? }));
    api.function("view.label(x, y, text, colour)", tr_later!("A text on the board."), |call| {
        let (x, y) = (call.at(0).number()?, call.at(1).number()?);
        draw(call, Drawing::Label { x, y, text: call.at(2).shown(), colour: call.at(3).colour()? })
    });
    api.function("view.caption(text)", tr_later!("A line along the bottom of the board."),
        |call| change_view(call, |view| view.caption = Some(call.at(0).shown())));
    api.function("view.board(other_game)", tr_later!("Shows the cells of a copy of the game in \
            place of the real ones."), |call| {
        let grid = call.at(0).game()?.read().board.grid.clone();
        limits::charge(grid.cells().len() / 32)?;
        change_view(call, |view| view.board = Some(grid))
    });
}

fn draw(call: &Call, drawing: Drawing) -> Outcome {
    count_size(call, drawing.size())?;
    change_view(call, |view| view.drawings.push(drawing))
}

fn ghost(call: &Call) -> Outcome {
    let mut cells = call.at(0).pattern_at(call.place(1)?)?;
    let size = call.game()?.read().board.size();
    if size.edge == Edge::Torus {
        for (x, y) in &mut cells {
            (*x, *y) = (x.rem_euclid(size.width as i64), y.rem_euclid(size.height as i64));
        }
    }
    draw(call, Drawing::Ghost { cells, colour: call.at(3).colour()? })
}

fn area(call: &Call) -> Outcome {
    let ((x, y), (width, height), colour) = (call.place(0)?, call.place(2)?, call.at(4).colour()?);
    let size = call.game()?.read().board.size();
    if size.edge == Edge::Box {
        return draw(call, Drawing::Area { x, y, width, height, colour });
    }
    // An area may reach to the left or upwards from its corner.
    let corner = (x + width.min(0), y + height.min(0));
    for (columns, rows) in size.rectangles(corner, (width.abs(), height.abs())) {
        let (x, y) = (columns.start as i64, rows.start as i64);
        let (width, height) = (columns.len() as i64, rows.len() as i64);
        draw(call, Drawing::Area { x, y, width, height, colour }).map(drop)?;
    }
    Ok(Dynamic::UNIT)
}

fn pair<T: Copy>(given: &Given, read: impl Fn(Given) -> Outcome<T>) -> Outcome<(T, T)> {
    match given.each(read)?[..] {
        [first, second] => Ok((first, second)),
        _ => given.refuse(tr!("a list of two numbers")),
    }
}

fn thing(call: &Call) -> Outcome {
    let (thing, options) =
        (call.at(0).entries()?, call.options(1, &["symbol", "colour", "size", "bar"])?);
    let look = |name| options.get(name).or(thing.get(name));
    let drawing = Drawing::Thing {
        id: call.value(0).read_lock::<ThingHandle>().map(|thing| thing.id),
        x: thing.need("x")?.number()?,
        y: thing.need("y")?.number()?,
        symbol: look("symbol")
            .map_or_else(|| "circle".to_owned(), |symbol| values::as_text(symbol.value, 12)),
        colour: look("colour").map_or(Ok(Colour::WHITE), |colour| colour.colour())?,
        size: options.maybe("size", Given::number)?.unwrap_or(1.0).clamp(0.1, 16.0),
        bar: options.maybe("bar", |bar| pair(bar, |part| part.number()))?,
    };
    draw(call, drawing)
}
