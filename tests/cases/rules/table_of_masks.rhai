const TABLE = {
    let table = [];
    for mask in 0..256 { table.push(NAMES[mask * 37 % 11 % 6]); }
    table
};

fn next_cell(cell, around) {
    let mask = 0;
    for state in ring(around) { mask = mask << 1 | if number(state) > number(cell) { 1 } else { 0 }; }
    TABLE[mask]
}
