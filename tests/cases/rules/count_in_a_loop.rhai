fn next_cell(cell, around) {
    let n = 0;
    for state in ring(around) {
        if state == "b" { n += 1; }
    }
    if n == 3 { "b" } else { cell }
}
