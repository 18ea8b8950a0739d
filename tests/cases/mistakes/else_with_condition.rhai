fn on_start(game) {
    if game.energy > 3 { print(1); } else game.energy > 1 { print(2); }
}
