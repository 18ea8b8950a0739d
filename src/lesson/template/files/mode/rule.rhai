// Conway's rule: born with three neighbours, lives on with two or three.
fn next_cell(cell, around) {
    let n = around.alive;
    if n == 3 || (n == 2 && cell == "alive") { "alive" } else { "dead" }
}
