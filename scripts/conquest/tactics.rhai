// Ideas that bots can use.

// Three cells in an L, which grow into a block. It lies `depth` cells behind the border.
fn block_move(game, side, depth) {
    let land = country_of(game, side);
    let x = if side == "a" { land.x + land.width - 2 - depth } else { land.x + depth };
    let y = game.random(game.height / 4, game.height * 3 / 4);
    [#{ x: x, y: y }, #{ x: x + 1, y: y }, #{ x: x, y: y + 1 }]
}

// The cells of a side that it can still reach, because they are in its own country.
fn cells_at_home(game, side) {
    let land = country_of(game, side);
    game.cells(side).filter(|cell| lies_in(land, cell.x, cell.y))
}

// Up to three changes by chance, close to a cell.
fn move_near(game, side, cell) {
    let land = country_of(game, side);
    let move = [];
    for attempt in 0..CHANGES_PER_TURN {
        let place = #{ x: cell.x + game.random(-2, 2), y: cell.y + game.random(-2, 2) };
        if lies_in(land, place.x, place.y) && place !in move { move.push(place); }
    }
    move
}
