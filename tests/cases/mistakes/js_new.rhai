fn on_start(game) {
    let enemy = new Enemy(1, 2);
}
