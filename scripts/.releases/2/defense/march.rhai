// Moves the enemies, and lets them destroy the cells in their way.

fn march(game) {
    let distances = ();
    for enemy in game.enemies {
        if !is_due(enemy) { continue; }
        enemy.bitten = [];
        let from = #{ x: enemy.x, y: enemy.y };
        let wall = step_or_wall(game, enemy, from);
        if wall == () { continue; }
        if enemy.speed >= CLEVER_SPEED && enemy.detours < MOST_DETOURS {
            // Measuring the board is slow, so all enemies of a round share one map.
            distances = distances ?? trusted(game, "steps_to_core", steps_to_core(game), []);
            enemy.detours += 1;
            enemy.route = route_from(distances, from);
            if !enemy.route.is_empty() { continue; }
        }
        bite(game, enemy, wall);
    }
}

// Speed adds up from round to round until it is enough for a step.
private fn is_due(enemy) {
    enemy.stride += if enemy.slowed { enemy.speed } else { 2 * enemy.speed };
    if enemy.stride < 2 * TOP_SPEED { return false; }
    enemy.stride -= 2 * TOP_SPEED;
    true
}

// Takes one step. If a live cell is in the way, the enemy stays and that cell is the result.
private fn step_or_wall(game, enemy, from) {
    let route = enemy.route;
    if route.is_empty() { move_enemy(enemy, game.core); } else { put(enemy, route.shift()); }
    enemy.route = route;

    let to = #{ x: enemy.x, y: enemy.y };
    if trusted_places(game, "move_enemy", [to]).is_empty() {
        put(enemy, from);
    } else if game.is_alive(to.x, to.y) {
        put(enemy, from);
        enemy.route = [];
        return to;
    }
    ()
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

// Follows falling numbers down to the core. Gives [] if they do not lead there.
private fn route_from(distances, place) {
    let route = [];
    let left = distances.get(place.y)?.get(place.x);
    while type_of(left) == "i64" && left > 0 {
        left -= 1;
        let next = ();
        for side in sides_of(place) {
            if side.x < 0 || side.y < 0 { continue; }
            if is_same(distances.get(side.y)?.get(side.x), left) { next = side; }
        }
        if next == () { return []; }
        route.push(next);
        place = next;
    }
    route
}

// The four places that are one step away. Some may be off the board.
fn sides_of(place) {
    let x = place.x;
    let y = place.y;
    [#{ x: x + 1, y: y }, #{ x: x - 1, y: y }, #{ x: x, y: y + 1 }, #{ x: x, y: y - 1 }]
}
