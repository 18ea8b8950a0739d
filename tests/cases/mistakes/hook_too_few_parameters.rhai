fn on_click(game) {
    game.evolve();
}
