fn on_start(game) {
    break;
}
