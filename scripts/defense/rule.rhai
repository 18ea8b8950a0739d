// Conway's Game of Life.

fn next_cell(cell, around) {
    let neighbours = around.alive;
    if neighbours == 3 || (neighbours == 2 && cell == "alive") { "alive" } else { "dead" }
}
