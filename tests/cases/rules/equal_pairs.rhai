fn next_cell(cell, around) {
    let states = ring(around);
    let pairs = 0;
    for i in 0..8 {
        for j in i + 1..8 {
            if states[i] == states[j] { pairs += 1; }
        }
    }
    NAMES[pairs * (number(cell) + 1) % 6]
}
