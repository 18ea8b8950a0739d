fn on_start(game) {
    let mut count = 0;
}
