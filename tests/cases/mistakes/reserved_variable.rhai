fn on_start(game) {
    let new = 3;
}
