fn next_cell(cell, around) {
    if around.alive == 2 || 3 { "alive" } else { "dead" }
}
