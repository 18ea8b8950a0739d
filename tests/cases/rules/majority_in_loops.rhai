fn next_cell(cell, around) {
    let best = cell;
    let most = 0;
    for name in NAMES {
        let n = 0;
        for direction in DIRECTIONS {
            if around[direction] == name { n += 1; }
        }
        if n > most || (n == most && name == cell) {
            best = name;
            most = n;
        }
    }
    best
}
