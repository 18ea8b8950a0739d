fn on_start(game) {
    game.set_cel(1, 2, "alive");
}
