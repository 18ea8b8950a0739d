fn next_cell(cell, around) {
    if cell == "on" { "dead" } else { "alive" }
}
