fn cost(n) {
    if n > 3 { return 2; }
}

fn on_start(game) {
    game.energy = 9 - cost(1);
}
