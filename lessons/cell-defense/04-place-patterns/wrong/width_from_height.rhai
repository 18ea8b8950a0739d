// Caught by: It may touch the edge, but not stick out
// The number of rows is used as the width of the pattern.

fn placing_problem(game, rows, x, y) {
    let last = rows.len() - 1;
    if !game.is_inside(x, y) || !game.is_inside(x + last, y + last) {
        return "It sticks out over the edge.";
    }
    let cells = cells_of(rows, x, y);
    for cell in cells {
        if game.is_alive(cell.x, cell.y) { return "A live cell is in the way."; }
        if is_core(game, cell.x, cell.y) { return "The core is in the way."; }
        if has_enemy(game, cell.x, cell.y) { return "An enemy is in the way."; }
    }
    if cells.len() * CELL_COST > game.energy { return "You do not have enough energy."; }
    ""
}

fn place_pattern(game, rows, x, y) {
    if placing_problem(game, rows, x, y) != "" { return; }
    for cell in cells_of(rows, x, y) { build_cell(game, cell.x, cell.y); }
}

private fn cells_of(rows, x, y) {
    let cells = [];
    for (row, dy) in rows {
        for (cell, dx) in row {
            if cell == 1 { cells.push(#{ x: x + dx, y: y + dy }); }
        }
    }
    cells
}
