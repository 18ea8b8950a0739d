fn on_start(game) {
    game.set_cell(1, 2, "alvie");
}
