// The pulses that are found.
fn probe(game) {
    find_pulses(game).map(|pulse| `(${pulse.x}, ${pulse.y})`)
}

fn catch_start(game) {
    game.set_rows(14, 10, ["OOO"]);
}

fn catch_tools() {
    [#{ name: "cell", label: "Cell" }]
}

fn catch_place(game, x, y, tool) {
    game.set_cell(x, y, if game.is_alive(x, y) { "dead" } else { "alive" });
}

fn catch_example(game) {
    game.set_rows(14, 10, ["OOOO"]);
}
