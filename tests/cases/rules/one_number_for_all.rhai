fn next_cell(cell, around) {
    let code = ring(around).reduce(|code, state| code * 6 + number(state), number(cell));
    if code % 7 == 0 { return cell; }
    NAMES[((code * 1103515245 + 12345) >> 16) % 6]
}
