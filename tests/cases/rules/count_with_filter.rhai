fn next_cell(cell, around) {
    let eater = NAMES[(number(cell) + 1) % 6];
    let eaters = DIRECTIONS.map(|direction| around[direction]).filter(|state| state == eater);
    if eaters.len() >= 2 { eater } else { cell }
}
