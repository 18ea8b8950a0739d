fn on_start(game) {
    let done = True;
}
