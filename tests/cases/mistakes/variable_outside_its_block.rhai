fn on_start(game) {
    if game.energy == 0 {
        let cost = 2;
    }
    print(cost);
}
