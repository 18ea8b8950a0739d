// Caught by: Too little energy builds nothing
// place_pattern builds without asking for a problem, so part of a pattern is left.

fn placing_problem(game, rows, x, y) {
    let cells = cells_of(rows, x, y);
    for cell in cells {
        if !game.is_inside(cell.x, cell.y) { return "It sticks out over the edge."; }
        if game.is_alive(cell.x, cell.y) { return "A live cell is in the way."; }
        if is_core(game, cell.x, cell.y) { return "The core is in the way."; }
        if has_enemy(game, cell.x, cell.y) { return "An enemy is in the way."; }
    }
    if cells.len() * CELL_COST > game.energy { return "You do not have enough energy."; }
    ""
}

fn place_pattern(game, rows, x, y) {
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
