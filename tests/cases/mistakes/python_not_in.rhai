fn on_start(game) {
    if 3 not in [1, 2] { print(1); }
}
