fn on_start(game) {
    game.energy =+ 1;
}
