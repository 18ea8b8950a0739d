// What the checks of all five steps share: a small board with the cell in question at (2, 1).

const BENCH_X = 2;
const BENCH_Y = 1;

// Gives the cell a state, and its neighbours states by chance.
fn fill_bench(game, state) {
    for neighbour in game.shuffled(states()).extract(0, 3) { game.fill(neighbour, 0.25); }
    game.set_cell(BENCH_X, BENCH_Y, state);
    game
}

// The cell's neighbours counted by state, as `around` has them.
fn around_on_bench(game) {
    let around = #{};
    for state in states() { around[state] = game.count(state, BENCH_X - 1, BENCH_Y - 1, 3, 3); }
    around[game.cell(BENCH_X, BENCH_Y)] -= 1;
    around.total = 8 - around.empty;
    around
}

fn next_on_bench(game) {
    let future = game.copy();
    future.evolve();
    future.cell(BENCH_X, BENCH_Y)
}
