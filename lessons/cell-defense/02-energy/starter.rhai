// Step 2: Energy
// MAX_ENERGY and CELL_COST are numbers that the game
// has set for you.

// A new game begins with full energy.
fn reset_energy(game) {
    // (1) Write here: two lines.

}

// The player wants to draw a cell.
fn pay_for_cell(game, x, y) {
    // (2) Write here: refuse, or take the cost.

    // This list notes the cells paid for in this round.
    game.placed.push(key_of(x, y));
    true
}

// The player has erased a cell.
fn refund_cell(game, x, y) {
    // `in` asks whether the list has this key.
    if key_of(x, y) in game.placed {
        // (3) Write here: give the cost back.

    }
}

// Finished: a cell's key is a text such as "3,7".
// The backticks put x and y into that text.
fn key_of(x, y) {
    `${x},${y}`
}
