fn on_start(game) {
    print(9 / game.energy);
}
