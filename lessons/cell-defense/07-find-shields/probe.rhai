// The shields that are found.
fn probe(game) {
    find_shields(game).map(|shield| `(${shield.x}, ${shield.y})`)
}

fn catch_start(game) {
    game.set_rows(14, 9, ["OO", "OO"]);
}

fn catch_tools() {
    [#{ name: "cell", label: "Cell" }]
}

fn catch_place(game, x, y, tool) {
    game.set_cell(x, y, if game.is_alive(x, y) { "dead" } else { "alive" });
}

fn catch_example(game) {
    game.set_rows(14, 9, ["OO.", "OO.", "..O"]);
}
