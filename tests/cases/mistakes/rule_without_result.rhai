fn next_cell(cell, around) {
    if around.alive == 3 { return "alive"; }
}
