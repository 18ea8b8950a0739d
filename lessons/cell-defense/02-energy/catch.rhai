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
    if key_of(x, y) in game.placed {
        game.energy = min(game.energy + CELL_COST, game.max_energy);
    }
}

private fn key_of(x, y) {
    `${x}${y}`
}
