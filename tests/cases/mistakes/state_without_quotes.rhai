fn next_cell(cell, around) {
    if cell == alive { "dead" } else { "alive" }
}
