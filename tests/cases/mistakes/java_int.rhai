fn on_start(game) {
    int count = 0;
}
