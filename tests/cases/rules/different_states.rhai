fn next_cell(cell, around) {
    let seen = [];
    for state in ring(around) {
        if state != cell && !seen.contains(state) { seen.push(state); }
    }
    if seen.len() >= 4 { seen[-1] } else { cell }
}
