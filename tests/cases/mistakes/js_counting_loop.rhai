fn on_start(game) {
    for (let i = 0; i < game.width; i++) {
        print(i);
    }
}
