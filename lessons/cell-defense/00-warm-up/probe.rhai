// The counts of all cells that have a live neighbour.
fn probe(game) {
    let counts = [];
    for y in 0..game.height {
        for x in 0..game.width {
            let count = count_neighbours(game, x, y);
            if count > 0 { counts.push(`(${x}, ${y}): ${count}`); }
        }
    }
    counts
}

fn catch_start(game) {
    game.set_cell(14, 10, "alive");
}

fn catch_tools() {
    [#{ name: "cell", label: "Cell" }]
}

fn catch_place(game, x, y, tool) {
    game.set_cell(x, y, if game.is_alive(x, y) { "dead" } else { "alive" });
}

fn catch_example(game) {
    game.set_cell(0, 4, "alive");
}
