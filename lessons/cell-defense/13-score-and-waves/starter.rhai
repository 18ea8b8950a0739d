// Step 13: Score and waves

// This runs after all towers have fired.
fn count_points(game) {
    for enemy in game.enemies {
        if enemy.hp <= 0 {
            // (1) Write here: this enemy pays, once.

        }
    }
}

// This runs at the end of every round.
fn advance_wave(game) {
    if game.enemies.len() == 0 {
        // (2) Write here: end the game, or start the
        // next wave.

    }
}

// An enemy has `hp` in wave 1. How much has it in this
// `wave`?
fn wave_life(hp, wave) {
    // (3) Change the next line.
    hp
}
