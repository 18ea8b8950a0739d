// Conway's Life.

fn next_cell(cell, around) {
    let n = around.alive;
    if n == 3 || (n == 2 && cell == "alive") { "alive" } else { "dead" }
}
