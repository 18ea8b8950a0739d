// Step 2: cells cost energy.

fn reset_energy(game) {
    game.max_energy = MAX_ENERGY;
    game.energy = MAX_ENERGY;
}

fn pay_for_cell(game, x, y) {
    if game.energy < CELL_COST { return false; }
    game.energy -= CELL_COST;
    game.placed.push(key_of(x, y));
    true
}

fn refund_cell(game, x, y) {
    // Cells that were born cost nothing, so erasing them must not pay.
    if key_of(x, y) in game.placed {
        game.energy = min(game.energy + CELL_COST, game.max_energy);
    }
}

// Without the comma, (1, 12) and (11, 2) would have the same key.
private fn key_of(x, y) {
    `${x},${y}`
}
