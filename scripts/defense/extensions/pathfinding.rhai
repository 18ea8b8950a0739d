// Extension: how far every cell is from the core, for enemies that walk round walls.
//
// This runs in the middle of a round, so it has to be quick. The board becomes one long list with
// a wall all round it. A place is then a single number, and no step can leave the board.

fn steps_to_core(game) {
    let stride = game.width + 1;
    let free = free_places(game, stride);
    let steps = [];
    steps.pad(free.len(), -1);
    let core = (game.core.y + 1) * stride + game.core.x;
    steps[core] = 0;
    free[core] = false;
    // First in, first out: near cells are measured before far ones, so every way is the shortest.
    let queue = [core];
    while !queue.is_empty() {
        let here = queue.shift();
        for side in [here - 1, here + 1, here - stride, here + stride] {
            if free[side] {
                free[side] = false;
                steps[side] = steps[here] + 1;
                queue.push(side);
            }
        }
    }
    let rows = [];
    for y in 1..=game.height { rows.push(steps.extract(y * stride, game.width)); }
    rows
}

// A row of wall, then each row of the board with one wall after it, then another row of wall.
private fn free_places(game, stride) {
    let free = [];
    for y in 1..=game.height {
        free.pad(y * stride, false);
        free.pad(y * stride + game.width, true);
    }
    free.pad((game.height + 2) * stride, false);
    for cell in game.cells("alive") { free[(cell.y + 1) * stride + cell.x] = false; }
    free
}
