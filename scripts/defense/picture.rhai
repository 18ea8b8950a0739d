// Draws everything on the board that is not a cell. It runs whenever the pointer moves.

// How each kind of tower looks. `faint` is the colour of its range: red, green, blue and how
// solid it is, each as two hexadecimal digits.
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

// Sizes are in cells.
const DOT_SIZE = 0.35;
const ENEMY_SIZE = 0.95;
const BOSS_SIZE = 1.7;
const HEART_SIZE = 1.15;
const CORE_RADIUS = 0.95;
const SLOWED_RADIUS = 0.7;

const COUNTDOWN_ROW = 2;
// A pattern is crowded if a live cell is at most this many cells away.
const ELBOW_ROOM = 2;
// A pulse is back in its first shape after this many generations.
const TRIAL_GENERATIONS = 2;

fn draw_board(game, view) {
    for tower in game.towers { draw_tower(game, view, tower); }
    for shape in game.still_lifes { draw_shape(view, shape); }
    for shape in game.gliders { draw_shape(view, shape); }
    for cell in game.births { draw_dot(view, cell[0], cell[1], "circle", "green"); }
    for cell in game.deaths { draw_dot(view, cell[0], cell[1], "circle", "black"); }
    draw_core(game, view);
    for enemy in game.enemies { draw_enemy(game, view, enemy); }
    if game.countdown > 0 { draw_countdown(game, view); }
    if view.pointer != () { draw_pointer(game, view, view.pointer.x, view.pointer.y); }
}

private fn draw_tower(game, view, tower) {
    // KINDS["pulse"] is the same as KINDS.pulse, but the name can come from a variable.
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
        view.thing(shape, #{ symbol: look.symbol, colour: look.colour });
    }
}

// Range is counted in steps, so it has the shape of a diamond.
private fn draw_range(view, middle, range, colour) {
    let x = middle.x;
    let y = middle.y;
    // The extra half reaches from the middle of the last cell to its edge.
    let reach = range + 0.5;
    view.outline([[x - reach, y], [x, y - reach], [x + reach, y], [x, y + reach]], colour);
}

private fn draw_dot(view, x, y, symbol, colour) {
    view.thing(#{ x: x, y: y }, #{ symbol: symbol, colour: colour, size: DOT_SIZE });
}

private fn draw_core(game, view) {
    let core = game.core;
    if !game.is_inside(core.x, core.y) { return; }
    let colour = "white";
    // It warns the player when less than a third of its life is left.
    if core.hp * 3 < core.max_hp { colour = "red"; }
    view.circle(core.x, core.y, CORE_RADIUS, "pink");
    view.thing(core, #{ symbol: "heart", colour: colour, size: HEART_SIZE });
}

private fn draw_enemy(game, view, enemy) {
    let colour = "red";
    if enemy.speed in 1..=ENEMY_COLOURS.len() { colour = ENEMY_COLOURS[enemy.speed - 1]; }
    for place in enemy.route { draw_dot(view, place.x, place.y, "diamond", colour); }
    if enemy.slowed { view.circle(enemy.x, enemy.y, SLOWED_RADIUS, "purple"); }
    let look = #{ colour: colour, size: ENEMY_SIZE };
    if enemy.is_boss { look.size = BOSS_SIZE; }
    if game.armed { look.bar = [max(enemy.hp, 0), enemy.max_hp]; }
    view.thing(enemy, look);
}

private fn draw_countdown(game, view) {
    let points = game.countdown * game.wave;
    let text = `Countdown: ${game.countdown}. Call the wave now for ${points} points.`;
    view.label(game.core.x, COUNTDOWN_ROW, text, "orange");
}

private fn draw_pointer(game, view, x, y) {
    let plan = pattern_in_hand(game, x, y);
    if plan == () {
        describe_cell(game, view, x, y);
    } else {
        draw_plan(game, view, plan, #{ x: x, y: y });
    }
}

private fn describe_cell(game, view, x, y) {
    let neighbours = count_neighbours(game, x, y);
    if neighbours > 0 {
        view.caption(`Live neighbours of (${x}, ${y}): ${neighbours}`);
    } else {
        view.caption(`(${x}, ${y})`);
    }
}

// The ghost of the pattern that a click would place, and the range that it would have.
private fn draw_plan(game, view, plan, pointer) {
    let verdict = judge_plan(game, plan);
    if verdict.text != "" { view.caption(verdict.text); }
    view.ghost(plan.rows, plan.x, plan.y, verdict.colour);
    if !game.armed { return; }
    if game.tool == "block" { draw_range(view, pointer, SHIELD_RANGE, verdict.colour); }
    if game.tool == "pulse" { draw_range(view, pointer, PULSE_RANGE, verdict.colour); }
}

private fn judge_plan(game, plan) {
    let problem = placing_problem(game, plan.rows, plan.x, plan.y);
    if problem != "" { return #{ colour: "red", text: problem }; }
    if will_react(game, plan) {
        let text = "It fits, but it will not keep its shape here. Leave more room.";
        return #{ colour: "yellow", text: text };
    }
    if game.armed && is_crowded(game, plan) {
        let text = "It fits. But this close, one bite can wreck its neighbours too.";
        return #{ colour: "green", text: text };
    }
    #{ colour: "green", text: "" }
}

private fn is_crowded(game, plan) {
    let width = plan.rows[0].len() + 2 * ELBOW_ROOM;
    let height = plan.rows.len() + 2 * ELBOW_ROOM;
    game.count("alive", plan.x - ELBOW_ROOM, plan.y - ELBOW_ROOM, width, height) > 0
}

// A pattern with enough room behaves as if it were alone on the board. So this lets Life run on
// three copies of the game: the pattern alone, the other cells without it, and both together.
private fn will_react(game, plan) {
    let alone = game.copy();
    alone.clear();
    // stamp brings a pattern's cells to life.
    alone.stamp(plan.rows, plan.x, plan.y, "alive");
    let others = game.copy();
    let together = game.copy();
    together.stamp(plan.rows, plan.x, plan.y, "alive");

    let size = alone.population;
    for trial in [alone, others, together] { trial.evolve(TRIAL_GENERATIONS); }
    for cell in alone.cells("alive") { others.set_cell(cell.x, cell.y, "alive"); }
    alone.population != size || others.fingerprint() != together.fingerprint()
}
