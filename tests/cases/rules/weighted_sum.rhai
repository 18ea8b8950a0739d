fn next_cell(cell, around) {
    let sum = number(cell);
    for (state, i) in ring(around) { sum += (i + 1) * number(state); }
    NAMES[sum % 6]
}
