fn on_start(game) {
    if game.energy > 3 {
        print(1);
    } elif game.energy > 1 {
        print(2);
    }
}
