fn next_cell(cell, around) {
    let heat = 0.0;
    for (state, i) in ring(around) {
        heat += number(state) * if i % 2 == 0 { 1.0 } else { 0.7 };
    }
    NAMES[(heat / 6.8 + 0.3).round().to_int().min(5)]
}
