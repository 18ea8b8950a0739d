// The player's tools: drawing single cells, and placing patterns from the palette.

// The patterns that the game knows, in the order of the palette.
const KNOWN_PATTERNS = ["pulse", "block", "tub", "boat", "beehive", "glider"];
const PULSE_ROWS = [[1, 1, 1]];
// This one flies to the right and down.
const GLIDER_ROWS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]];

fn fields() {
    #{
        // The patterns to pick from, each with its name, rows and cost.
        palette: [],
        // A drag goes on as its click began: drawing or erasing.
        erasing: false,
    }
}

fn use_tool(game, x, y) {
    let plan = pattern_in_hand(game, x, y);
    if plan == () {
        game.erasing = game.is_alive(x, y);
        paint_cell(game, x, y);
    } else {
        let problem = placing_problem(game, plan.rows, plan.x, plan.y);
        if problem != "" { game.say(problem); }
        // That only tells the player. To refuse is the job of step 4.
        place_pattern(game, plan.rows, plan.x, plan.y);
    }
}

fn paint_cell(game, x, y) {
    if !game.is_inside(x, y) { return; }
    if game.erasing {
        if game.is_alive(x, y) { erase_cell(game, x, y); }
    } else if !game.is_alive(x, y) && !is_core(game, x, y) && !has_enemy(game, x, y) {
        build_cell(game, x, y);
    }
}

// Pays for one cell and brings it to life.
fn build_cell(game, x, y) {
    if pay_for_cell(game, x, y) {
        game.set_cell(x, y, "alive");
    } else {
        game.say("You do not have enough energy.");
    }
}

private fn erase_cell(game, x, y) {
    game.set_cell(x, y, "dead");
    refund_cell(game, x, y);
}

// The picked pattern with its middle on (x, y), or () if the player draws single cells.
fn pattern_in_hand(game, x, y) {
    for entry in game.palette {
        if entry.name != game.tool { continue; }
        let rows = entry.rows;
        if entry.name == "glider" { rows = aim_glider(game, x, y); }
        return #{ rows: rows, x: x - (rows[0].len() - 1) / 2, y: y - (rows.len() - 1) / 2 };
    }
    ()
}

// Mirrors the glider so that it flies away from the core. reverse turns a list round.
private fn aim_glider(game, x, y) {
    let rows = GLIDER_ROWS;
    if y < game.core.y { rows.reverse(); }
    if x < game.core.x {
        for i in 0..rows.len() { rows[i].reverse(); }
    }
    rows
}

fn fill_palette(game) {
    let library = all_patterns(game);
    let palette = [];
    for name in palette_order(library) {
        // library["tub"] is the same as library.tub, but the name can come from a variable.
        let rows = library[name];
        palette.push(#{ name: name, rows: rows, cost: pattern_cost(rows) });
    }
    game.palette = palette;
}

// The game adds its own patterns only once step 3 has given some.
private fn all_patterns(game) {
    let library = pattern_library();
    if library.is_empty() { return library; }
    library.pulse = PULSE_ROWS;
    if has_power(game, "glider") { library.glider = GLIDER_ROWS; }
    library
}

// The known patterns come first, and then those that you have made up.
private fn palette_order(library) {
    let names = [];
    for name in KNOWN_PATTERNS {
        if name in library { names.push(name); }
    }
    // keys gives the names of an object's fields.
    for name in library.keys() {
        if !(name in names) { names.push(name); }
    }
    names
}

private fn pattern_cost(rows) {
    let cost = 0;
    for row in rows {
        for cell in row { cost += cell * CELL_COST; }
    }
    cost
}
