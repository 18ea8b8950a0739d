// Questions about places on the board, for the steps and for the wiring.

fn is_core(game, x, y) {
    game.core.x == x && game.core.y == y
}

fn has_enemy(game, x, y) {
    for enemy in game.enemies {
        if enemy.x == x && enemy.y == y { return true; }
    }
    false
}

// All cells along the edge, clockwise from the top left corner.
fn edge_cells(game) {
    let right = game.width - 1;
    let bottom = game.height - 1;
    let cells = [];
    for x in 0..right { cells.push(#{ x: x, y: 0 }); }
    for y in 0..bottom { cells.push(#{ x: right, y: y }); }
    for x in 0..right { cells.push(#{ x: right - x, y: bottom }); }
    for y in 0..bottom { cells.push(#{ x: 0, y: bottom - y }); }
    cells
}

// The four places that are one step away. Some may be off the board.
fn sides_of(place) {
    let x = place.x;
    let y = place.y;
    [#{ x: x + 1, y: y }, #{ x: x - 1, y: y }, #{ x: x, y: y + 1 }, #{ x: x, y: y - 1 }]
}

// A half-written step may choose places off the board. The game says so and goes on without them.
fn only_on_board(game, name, places) {
    let kept = [];
    for place in places {
        if game.is_inside(place.x, place.y) {
            kept.push(place);
        } else {
            game.complaint = `${name} chose (${place.x}, ${place.y}), which is off the board.`;
        }
    }
    kept
}
