// What is compared between the reference and catch.rhai.
fn probe(game) {
    let counts = [];
    for y in 0..game.height { counts.push(count_row(game, y)); }
    counts
}

fn catch_start(game) {
    plant_row(game, 8, 5);
}

fn catch_example(game) {
    game.set_cell(0, 5, "alive");
}

fn catch_tools() {
    [#{ name: "plant", label: "Plant or pull up" }]
}

fn catch_place(game, x, y, tool) {
    game.set_cell(x, y, if game.is_alive(x, y) { "dead" } else { "alive" });
}
