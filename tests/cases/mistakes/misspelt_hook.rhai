fn on_trun(game) {
    game.evolve();
}
