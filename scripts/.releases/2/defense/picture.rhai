// Draws everything on the board that is not a cell. It runs whenever the pointer moves.

const KINDS = #{
    shield: #{ colour: "blue", faint: "#4d9fff30" },
    pulse: #{ colour: "cyan", faint: "#38e0f024" },
    tub: #{ colour: "purple", faint: "#b084ff38", symbol: "cross" },
    boat: #{ colour: "yellow", symbol: "star" },
    beehive: #{ colour: "pink", symbol: "heart" },
    glider: #{ colour: "white", faint: "#f2f5ff40" },
};

// From the slowest enemy to the fastest.
const ENEMY_COLOURS = ["#e055ff", "red", "orange", "yellow"];

fn draw_board(game, view) {
    for tower in game.towers { draw_tower(game, view, tower); }
    for shape in game.still_lifes + game.gliders { draw_shape(view, shape); }
    for cell in game.births { draw_dot(view, cell, "circle", "green"); }
    for cell in game.deaths { draw_dot(view, cell, "circle", "black"); }
    draw_core(game, view);
    for enemy in game.enemies { draw_enemy(game, view, enemy); }
    if game.countdown > 0 { draw_countdown(game, view); }
    if view.pointer != () { draw_pointer(game, view, view.pointer.x, view.pointer.y); }
}

private fn draw_tower(game, view, tower) {
    let look = KINDS[tower.kind];
    if game.armed { draw_range(view, tower, tower.range, look.faint); }
    // A frame shows what the scanner has found, until the tower glows.
    if game.mark_at(tower.x, tower.y) != "" { return; }
    if tower.kind == "shield" {
        view.area(tower.x - 1, tower.y - 1, 4, 4, look.colour);
    } else {
        view.area(tower.x - 1, tower.y - 1, 3, 3, look.colour);
    }
}

private fn draw_shape(view, shape) {
    let look = KINDS[shape.kind];
    if "faint" in look { draw_range(view, shape, shape.range, look.faint); }
    if "symbol" in look {
        view.thing(shape, #{ symbol: look.symbol, colour: look.colour, size: 1.0 });
    }
}

// Range is counted in steps, so it has the shape of a diamond.
private fn draw_range(view, middle, range, colour) {
    let x = middle.x;
    let y = middle.y;
    let reach = range + 0.5;
    view.outline([[x - reach, y], [x, y - reach], [x + reach, y], [x, y + reach]], colour);
}

private fn draw_dot(view, cell, symbol, colour) {
    view.thing(#{ x: cell[0], y: cell[1] }, #{ symbol: symbol, colour: colour, size: 0.35 });
}

private fn draw_core(game, view) {
    let core = game.core;
    if !game.is_inside(core.x, core.y) { return; }
    let colour = if core.hp * 3 < core.max_hp { "red" } else { "white" };
    view.circle(core.x, core.y, 0.95, "pink");
    view.thing(core, #{ symbol: "heart", colour: colour, size: 1.15 });
}

private fn draw_enemy(game, view, enemy) {
    let colour = ENEMY_COLOURS.get(enemy.speed - 1) ?? "red";
    for place in enemy.route { draw_dot(view, [place.x, place.y], "diamond", colour); }
    if enemy.slowed { view.circle(enemy.x, enemy.y, 0.7, "purple"); }
    let look = #{ colour: colour, size: if enemy.is_boss { 1.7 } else { 0.95 } };
    if game.armed { look.set("bar", [max(enemy.hp, 0), enemy.max_hp]); }
    view.thing(enemy, look);
}

private fn draw_countdown(game, view) {
    let points = game.countdown * game.wave;
    let text = `Countdown: ${game.countdown}. Call the wave now for ${points} points.`;
    view.label(game.core.x, 2, text, "orange");
}

private fn draw_pointer(game, view, x, y) {
    let plan = pattern_in_hand(game, x, y);
    if plan != () { return draw_plan(game, view, plan, #{ x: x, y: y }); }
    let neighbours = count_neighbours(game, x, y);
    if type_of(neighbours) == "i64" && neighbours > 0 {
        view.caption(`Live neighbours of (${x}, ${y}): ${neighbours}`);
    } else {
        view.caption(`(${x}, ${y})`);
    }
}

private fn draw_plan(game, view, plan, pointer) {
    let problem = placing_problem(game, plan.rows, plan.x, plan.y);
    if type_of(problem) != "string" { problem = wrong_kind("placing_problem", problem, ""); }
    let colour = "green";
    if problem != "" {
        colour = "red";
        view.caption(problem);
    } else if will_react(game, plan) {
        colour = "yellow";
        view.caption("It fits, but it will not keep its shape here. Leave more room.");
    } else if game.armed && is_crowded(game, plan) {
        view.caption("It fits. But this close, one bite can wreck its neighbours too.");
    }
    view.ghost(plan.rows, plan.x, plan.y, colour);
    let ranges = #{ block: SHIELD_RANGE, pulse: PULSE_RANGE };
    if game.armed && game.tool in ranges { draw_range(view, pointer, ranges[game.tool], colour); }
}

private fn is_crowded(game, plan) {
    game.count("alive", plan.x - 2, plan.y - 2, plan.rows[0].len() + 4, plan.rows.len() + 4) > 0
}

// Tries two generations. A pattern with enough room behaves as if it were alone on the board.
private fn will_react(game, plan) {
    let together = game.copy();
    let others = game.copy();
    let alone = game.copy();
    alone.clear();
    for trial in [together, alone] { trial.stamp(plan.rows, plan.x, plan.y, "alive"); }
    let size = alone.population;
    for trial in [together, others, alone] { trial.evolve(2); }
    for cell in alone.cells("alive") { others.set_cell(cell.x, cell.y, "alive"); }
    alone.population != size || others.fingerprint() != together.fingerprint()
}
