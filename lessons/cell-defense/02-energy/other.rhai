// Lets the game's own spend and gain watch the limits, and takes a refunded key off the list.

fn reset_energy(game) {
    game.max_energy = MAX_ENERGY;
    game.energy = game.max_energy;
}

fn pay_for_cell(game, x, y) {
    let paid = game.spend(CELL_COST);
    if paid { game.placed.push("" + x + "/" + y); }
    paid
}

fn refund_cell(game, x, y) {
    let at = game.placed.index_of("" + x + "/" + y);
    if at >= 0 {
        game.placed.remove(at);
        game.gain(CELL_COST);
    }
}
