fn on_start(game) {
    game.burst(1, 2, "oragne");
}
