// A small game to make your own: spend your energy on cells that grow the most.
const START_ENERGY = 20;

fn fields() { #{ best: 0 } }

fn next_cell(cell, around) {
    let n = around.alive;
    if n == 3 || (n == 2 && cell == "alive") { "alive" } else { "dead" }
}

fn on_start(game) {
    game.max_energy = START_ENERGY;
    game.energy = START_ENERGY;
}

fn on_click(game, x, y) {
    if !game.is_alive(x, y) && game.spend(1) { game.set_cell(x, y, "alive"); }
}

fn on_action(game, action) {
    if game.timers("turn") == 0 { game.start_timer("turn", 150); } else { game.stop_timer("turn"); }
}

fn on_turn(game) {
    game.evolve();
    game.best = max(game.best, game.population);
}

fn draw(game, view) {
    view.text("Click cells, then press Start. How many can you grow?");
    view.energy_bar();
    view.stat("Best", game.best);
    view.button(if game.timers("turn") == 0 { "Start" } else { "Pause" }, "start_or_pause");
}
