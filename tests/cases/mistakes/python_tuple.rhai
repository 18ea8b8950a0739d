fn on_start(game) {
    let place = (1, 2);
}
