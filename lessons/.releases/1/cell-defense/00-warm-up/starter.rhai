// Step 0: Warm-up

// How many of the 8 cells around (x, y) are alive?
fn count_neighbours(game, x, y) {
    let count = 0;
    // Your two loops go here.
    count
}

// Will the cell be alive in the next round?
// `alive` is true if it is alive now.
fn will_live(alive, neighbours) {
    alive
}
