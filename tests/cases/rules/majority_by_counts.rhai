fn next_cell(cell, around) {
    let best = cell;
    for name in NAMES {
        if around[name] > around[best] { best = name; }
    }
    best
}
