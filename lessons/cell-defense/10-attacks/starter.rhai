// Step 10: Attacks
// A tower has x, y, range and damage. An enemy has x, y
// and hp, its life.

// Can the tower reach this enemy?
fn in_range(tower, enemy) {
    let gap_x = abs(tower.x - enemy.x);
    // (1) Replace the next line with the gap in y and
    // the test.
    false
}

// Fire one shot.
fn attack(game, tower) {
    for enemy in game.enemies {
        // (2) Write here: if this enemy is a target,
        // hit it. Then `return enemy;` ends the loop.

    }
    // There was no target.
    ()
}

// This runs after all towers have fired.
fn remove_defeated(game) {
    let staying = [];
    for enemy in game.enemies {
        // (3) Put an if around the next line: so far,
        // every enemy stays.
        staying.push(enemy);
    }
    game.enemies = staying;
}
