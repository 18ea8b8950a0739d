fn on_start(game) {
    game.set_cell("alive", 1, 2);
}
