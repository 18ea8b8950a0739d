fn on_start(game) {
    print(Math.abs(-3));
}
