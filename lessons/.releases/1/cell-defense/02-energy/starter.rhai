// Step 2: Energy
// MAX_ENERGY and CELL_COST are numbers that the game
// has set for you.

// A new game begins with full energy.
fn reset_energy(game) {
}

// The player wants to draw a cell.
// Give true if it is paid for.
fn pay_for_cell(game, x, y) {
    true
}

// The player has erased a cell.
fn refund_cell(game, x, y) {
}
