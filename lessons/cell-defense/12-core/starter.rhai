// Step 12: Core and game over

// A new game begins with a healthy core.
fn reset_core(game) {
    // (1) Write here: two lines.

}

// This runs after the enemies have moved.
fn damage_core(game) {
    let staying = [];
    for enemy in game.enemies {
        // true if this enemy stands on the core
        let on_core = is_core(game, enemy.x, enemy.y);
        // (2) Write an if with else: the enemy strikes,
        // or else it stays. So far, every enemy stays.
        staying.push(enemy);
    }
    game.enemies = staying;
    // (3) Write here: is the game over?

}
