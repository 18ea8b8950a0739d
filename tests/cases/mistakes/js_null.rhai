fn on_start(game) {
    let target = null;
}
