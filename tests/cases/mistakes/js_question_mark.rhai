fn on_start(game) {
    let cost = game.energy > 3 ? 2 : 1;
}
