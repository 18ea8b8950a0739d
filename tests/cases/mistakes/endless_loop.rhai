fn is_done(x) { x > 9 }

fn next_cell(cell, around) {
    let x = 0;
    while !is_done(x) {
        x + 1;
    }
    "dead"
}
