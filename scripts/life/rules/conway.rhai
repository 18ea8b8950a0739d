// Conway's Life: the classic, with gliders and guns.
//
// A cell is born when it has exactly three live neighbours,
// and survives with two or three. With fewer it dies of
// loneliness, and with more of overcrowding. That is the
// whole rule, and yet it makes gliders, guns and even
// computers.
//
// Try it: change one number below while the board is
// running.

const NEIGHBOURS_TO_BE_BORN = 3;
const FEWEST_TO_SURVIVE = 2;
const MOST_TO_SURVIVE = 3;

// The first state is the empty one.
fn states() {
    ["dead", "alive"]
}

// `cell` is a cell's state now, and the result is its state
// in the next generation. `around.alive` counts how many of
// its eight neighbours are alive.
fn next_cell(cell, around) {
    if cell == "dead" && is_born(around.alive) {
        "alive"
    } else if cell == "alive" && survives(around.alive) {
        "alive"
    } else {
        "dead"
    }
}

fn is_born(neighbours) {
    neighbours == NEIGHBOURS_TO_BE_BORN
}

fn survives(neighbours) {
    neighbours >= FEWEST_TO_SURVIVE
        && neighbours <= MOST_TO_SURVIVE
}
