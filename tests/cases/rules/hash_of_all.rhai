fn next_cell(cell, around) {
    let hash = number(cell);
    for state in ring(around) { hash = (hash * 31 + number(state)) % 1000003; }
    NAMES[hash % 6]
}
