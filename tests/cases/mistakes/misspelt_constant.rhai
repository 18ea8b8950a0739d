const MAX_ENERGY = 30;

fn on_start(game) {
    game.energy = MAX_ENRGY;
}
