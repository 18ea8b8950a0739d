fn on_start(game) {
    if (game.energy > 3) print(1);
}
