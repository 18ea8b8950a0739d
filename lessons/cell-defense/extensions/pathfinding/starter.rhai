// Extension: A way round walls

// steps[y][x] is the fewest steps from (x, y) to the
// core, or -1 if there is no way.
fn steps_to_core(game) {
    // At first, every cell but the core has -1.
    // pad fills a list up to a length.
    let row = [];
    row.pad(game.width, -1);
    let steps = [];
    steps.pad(game.height, row);
    steps[game.core.y][game.core.x] = 0;

    let queue = [game.core];
    // `while` repeats as long as its test is true.
    while queue.len() > 0 {
        // shift takes the first item out of a list.
        let place = queue.shift();
        let n = steps[place.y][place.x];
        for side in sides_of(place) {
            let x = side.x;
            let y = side.y;
            // Write here: if (x, y) is dead and still
            // has -1, number it and push it to the
            // queue. Take care: it may be off the
            // board. Ask game.is_inside first.

        }
    }
    steps
}
