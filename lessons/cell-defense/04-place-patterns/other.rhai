// Goes through the pattern by index.

fn placing_problem(game, rows, x, y) {
    let cost = 0;
    for j in 0..rows.len() {
        for i in 0..rows[j].len() {
            if rows[j][i] == 0 { continue; }
            if !game.is_inside(x + i, y + j) { return "Outside!"; }
            let taken = is_core(game, x + i, y + j) || has_enemy(game, x + i, y + j);
            if taken || game.is_alive(x + i, y + j) { return "Taken!"; }
            cost += CELL_COST;
        }
    }
    if cost <= game.energy { "" } else { "Too dear!" }
}

fn place_pattern(game, rows, x, y) {
    if placing_problem(game, rows, x, y) == "" {
        for j in 0..rows.len() {
            for i in 0..rows[j].len() {
                if rows[j][i] != 0 { build_cell(game, x + i, y + j); }
            }
        }
    }
}
