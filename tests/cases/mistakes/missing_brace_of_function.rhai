fn on_start(game) {
    print(1);

fn on_turn(game) {
    game.evolve();
}
