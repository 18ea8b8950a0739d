// Moves the enemies, and lets them destroy the cells in their way.

// Each round an enemy's `stride` grows by twice its speed, or by only its speed if it is slowed.
// It takes a step whenever its stride has reached this.
const STRIDE_PER_STEP = 2 * TOP_SPEED;

// An enemy walks straight, by your move_enemy, until a live cell is in its way. A clever one then
// plans a `route` round it, which is a list of places. The others bite. `()` means "nothing".
fn march(game) {
    // Measuring the board is slow, so it is done only when needed, and once for all enemies.
    let distances = ();
    for enemy in game.enemies {
        if !is_due(enemy) { continue; }
        enemy.bitten = [];
        let wall = step_or_wall(game, enemy);
        if wall == () { continue; }
        if enemy.speed >= CLEVER_SPEED && enemy.detours < MOST_DETOURS {
            if distances == () { distances = steps_to_core(game); }
            enemy.detours += 1;
            enemy.route = route_from(distances, enemy);
        }
        if enemy.route.is_empty() { bite(game, enemy, wall); }
    }
}

private fn is_due(enemy) {
    if enemy.slowed { enemy.stride += enemy.speed; } else { enemy.stride += 2 * enemy.speed; }
    if enemy.stride < STRIDE_PER_STEP { return false; }
    enemy.stride -= STRIDE_PER_STEP;
    true
}

// Takes one step. If a live cell is in the way, the enemy stays and that cell is the result.
private fn step_or_wall(game, enemy) {
    let from = #{ x: enemy.x, y: enemy.y };
    if enemy.route.is_empty() {
        move_enemy(enemy, game.core);
    } else {
        // shift takes the first item out of a list.
        put(enemy, enemy.route.shift());
    }
    let to = #{ x: enemy.x, y: enemy.y };
    if !is_a_cell(game, to) {
        put(enemy, from);
    } else if game.is_alive(to.x, to.y) {
        put(enemy, from);
        enemy.route = [];
        return to;
    }
    ()
}

// A half-written move_enemy may stop between two cells, or off the board.
private fn is_a_cell(game, place) {
    // type_of names the kind of a value. Whole numbers are called "i64".
    if type_of(place.x) != "i64" || type_of(place.y) != "i64" {
        game.complaint = `move_enemy chose (${place.x}, ${place.y}), but needs whole numbers.`;
        return false;
    }
    !only_on_board(game, "move_enemy", [place]).is_empty()
}

private fn put(enemy, place) {
    enemy.x = place.x;
    enemy.y = place.y;
}

private fn bite(game, enemy, cell) {
    game.set_cell(cell.x, cell.y, "dead");
    game.burst(cell.x, cell.y, "green");
    enemy.bitten = [cell];
}

// Follows falling distances down to the core. Gives [] if they do not lead there.
private fn route_from(distances, place) {
    let route = [];
    while distance_at(distances, place) > 0 {
        place = nearer_side(distances, place);
        if place == () { return []; }
        route.push(place);
    }
    route
}

// A side that is one step nearer to the core, or () if there is none.
private fn nearer_side(distances, place) {
    let wanted = distance_at(distances, place) - 1;
    let nearer = ();
    for side in sides_of(place) {
        if distance_at(distances, side) == wanted { nearer = side; }
    }
    nearer
}

// A place that is not in the rows has no way to the core, like a wall.
private fn distance_at(distances, place) {
    if place.y < 0 || place.y >= distances.len() { return -1; }
    if place.x < 0 || place.x >= distances[place.y].len() { return -1; }
    distances[place.y][place.x]
}
