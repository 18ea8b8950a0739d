// How many cells are marked.
fn probe(game) {
    mark_towers(game, find_shields(game), find_pulses(game));
    let shields = game.marks("shield").len();
    let pulses = game.marks("pulse").len();
    `Shield marks: ${shields}. Pulse marks: ${pulses}.`
}

fn catch_start(game) {
    game.set_rows(10, 9, ["OO.....O", "OO.....O", ".......O"]);
}

fn catch_tools() {
    [#{ name: "cell", label: "Cell" }]
}

fn catch_place(game, x, y, tool) {
    game.set_cell(x, y, if game.is_alive(x, y) { "dead" } else { "alive" });
}

fn catch_example(game) {
    game.set_rows(17, 9, ["O..", "O.O", "O.."]);
}
