fn on_start(game) {
    for i in range(5) { print(i); }
}
