// Caught by: The next wave waits for the last enemy
// The next wave starts while one enemy is still on the board.

const GROWTH = 5;

fn count_points(game) {
    for enemy in game.enemies {
        if enemy.hp <= 0 {
            game.score += enemy.points;
            enemy.points = 0;
        }
    }
}

fn advance_wave(game) {
    if game.enemies.len() > 1 { return; }
    if game.wave == LAST_WAVE { game.phase = "over"; } else { start_wave(game, game.wave + 1); }
}

fn wave_life(hp, wave) {
    let waves_before = wave - 1;
    hp + hp * GROWTH * waves_before / 100 + waves_before
}
