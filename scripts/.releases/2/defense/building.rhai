// The player's tools: drawing single cells, and placing patterns from the palette.

// The patterns that the game knows, in the order of the palette.
const KNOWN_PATTERNS = ["pulse", "block", "tub", "boat", "beehive", "glider"];
const GLIDER_ROWS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]];

fn fields() {
    // A drag goes on as its click began: drawing or erasing.
    #{ palette: [], erasing: false }
}

fn use_tool(game, x, y) {
    let plan = pattern_in_hand(game, x, y);
    if plan == () {
        game.erasing = game.is_alive(x, y);
        paint_cell(game, x, y);
        return;
    }
    let problem = placing_problem(game, plan.rows, plan.x, plan.y);
    if trusted(game, "placing_problem", problem, "") != "" { game.say(problem); }
    place_pattern(game, plan.rows, plan.x, plan.y);
}

fn paint_cell(game, x, y) {
    if !game.is_inside(x, y) || game.is_alive(x, y) != game.erasing { return; }
    if game.erasing {
        game.set_cell(x, y, "dead");
        refund_cell(game, x, y);
    } else if !is_core(game, x, y) && !has_enemy(game, x, y) {
        build_cell(game, x, y);
    }
}

// Pays for one cell and brings it to life.
fn build_cell(game, x, y) {
    if trusted(game, "pay_for_cell", pay_for_cell(game, x, y), false) {
        game.set_cell(x, y, "alive");
    } else {
        game.say("You do not have enough energy.");
    }
}

fn is_core(game, x, y) {
    game.core.x == x && game.core.y == y
}

fn has_enemy(game, x, y) {
    game.enemies.some(|enemy| enemy.x == x && enemy.y == y)
}

// The picked pattern with its middle on (x, y), or () if the player draws single cells.
fn pattern_in_hand(game, x, y) {
    for entry in game.palette {
        if entry.name != game.tool { continue; }
        let rows = if entry.name == "glider" { aim_glider(game, x, y) } else { entry.rows };
        return #{ rows: rows, x: x - (rows[0].len() - 1) / 2, y: y - (rows.len() - 1) / 2 };
    }
    ()
}

// Mirrors the glider so that it flies away from the core.
private fn aim_glider(game, x, y) {
    let rows = GLIDER_ROWS;
    if y < game.core.y { rows.reverse(); }
    if x < game.core.x {
        for i in 0..rows.len() { rows[i].reverse(); }
    }
    rows
}

fn fill_palette(game) {
    let library = trusted(game, "pattern_library", pattern_library(), #{});
    let names = library.keys();
    let palette = [];
    if !names.is_empty() {
        library.set("pulse", [[1, 1, 1]]);
        if has_power(game, "glider") { library.set("glider", GLIDER_ROWS); }
    }
    for name in KNOWN_PATTERNS + names.filter(|name| name !in KNOWN_PATTERNS) {
        if name !in library { continue; }
        let rows = library[name];
        if is_pattern(rows) {
            palette.push(#{ name: name, rows: rows, cost: pattern_cost(rows) });
        } else {
            game.complaint = `The pattern "${name}" should be equally long rows of 0 and 1.`;
        }
    }
    game.palette = palette;
}

private fn is_pattern(rows) {
    if type_of(rows) != "array" || rows.is_empty() { return false; }
    for row in rows {
        if type_of(row) != "array" || row.is_empty() || row.len() != rows[0].len() { return false; }
        if row.some(|cell| type_of(cell) != "i64" || cell < 0 || cell > 1) { return false; }
    }
    true
}

private fn pattern_cost(rows) {
    let cost = 0;
    for row in rows {
        for cell in row { cost += cell * CELL_COST; }
    }
    cost
}
