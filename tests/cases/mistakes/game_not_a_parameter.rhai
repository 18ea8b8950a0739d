fn refill() {
    game.energy = 9;
}

fn on_start(game) {
    refill();
}
