fn on_start(game) {
    if game.energy > 3 {
        print(1);
    print(2);
}

fn on_turn(game) {
    game.evolve();
}
