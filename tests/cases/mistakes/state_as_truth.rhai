fn next_cell(cell, around) {
    if cell == true { "dead" } else { "alive" }
}
