fn on_start(game) {
    sleep(3);
}
