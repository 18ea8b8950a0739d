fn on_start(game) {
    print(game.isAlive(1, 2));
}
