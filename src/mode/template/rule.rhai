// A rule says what a cell becomes in the next generation.
fn next_cell(cell, around) {
    let n = around.alive;
    if n == 3 || (n == 2 && cell == "alive") { "alive" } else { "dead" }
}
