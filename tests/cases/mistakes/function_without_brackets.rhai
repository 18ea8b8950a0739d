fn on_start(game) {
    game.evolve;
}
