fn on_start(game) {
    if not game.energy == 3 { print(1); }
}
