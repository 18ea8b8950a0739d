fn on_start(game) {
    print(5 – 3);
}
