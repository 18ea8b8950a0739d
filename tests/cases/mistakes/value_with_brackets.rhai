fn on_start(game) {
    print(game.width());
}
