fn on_start(game) {
    if game.energy { print(1); }
}
