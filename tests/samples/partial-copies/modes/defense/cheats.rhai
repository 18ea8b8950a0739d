fn on_key(game, key) {
    if is_same(key, "e") { game.gain(50); }
}
