fn on_start(game) {
    let enemy = {hp: 3, x: 1};
}
