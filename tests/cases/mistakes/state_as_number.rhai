fn next_cell(cell, around) {
    if cell == 1 { "dead" } else { "alive" }
}
