// Extension: A way round walls

// steps[y][x] is the fewest steps from (x, y) to the
// core, or -1 if there is no way.
fn steps_to_core(game) {
    // A map that is full of -1.
    let row = [];
    row.pad(game.width, -1);
    let steps = [];
    steps.pad(game.height, row);

    steps
}
