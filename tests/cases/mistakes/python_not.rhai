fn on_start(game) {
    if not game.is_alive(1, 2) { print(1); }
}
