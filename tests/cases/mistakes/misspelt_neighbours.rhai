fn next_cell(cell, around) {
    if around.alvie == 3 { "alive" } else { "dead" }
}
