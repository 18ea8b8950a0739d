fn next_cell(cell, around) {
    let states = ring(around);
    let changes = 0;
    for i in 0..8 {
        if states[i] != states[(i + 1) % 8] { changes += 1; }
    }
    switch changes {
        5 | 6 => around.north,
        7 if cell != "a" => around.west,
        0..=4 => cell,
        _ => "a",
    }
}
