fn on_start(game) {
    print(Math.random());
}
