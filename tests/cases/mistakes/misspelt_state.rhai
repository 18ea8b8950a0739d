fn next_cell(cell, around) {
    if cell == "Alive" { "dead" } else { "alive" }
}
