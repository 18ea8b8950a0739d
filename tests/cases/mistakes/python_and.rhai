fn on_start(game) {
    if game.energy > 0 and game.energy < 9 { print(1); }
}
