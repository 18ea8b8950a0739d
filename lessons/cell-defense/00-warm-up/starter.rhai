// Step 0: Warm-up

// How many of the 8 cells around (x, y) are alive?
fn count_neighbours(game, x, y) {
    let count = 0;
    // dx and dy are -1, 0 and 1. So the loops visit a
    // square of 3 by 3 cells.
    for dy in -1..=1 {
        for dx in -1..=1 {
            let is_middle = dx == 0 && dy == 0;
            // (1) Write here: add 1 to count if the
            // cell at (x + dx, y + dy) is alive and is
            // not the middle.

        }
    }
    count
}

// Will the cell be alive in the next round? `alive` is
// true if it is alive now. `neighbours` is a number.
fn will_live(alive, neighbours) {
    // (2) Replace the next line with the rule of Life.
    alive
}
