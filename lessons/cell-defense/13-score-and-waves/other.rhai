// Takes the beaten out of the list as soon as they have paid.

fn count_points(game) {
    for enemy in game.enemies.filter(|enemy| enemy.hp < 1) { game.score += enemy.points; }
    game.enemies.retain(|enemy| enemy.hp >= 1);
}

fn advance_wave(game) {
    if game.enemies.len() == 0 && game.wave < LAST_WAVE {
        start_wave(game, game.wave + 1);
    } else if game.enemies.len() == 0 {
        game.phase = "over";
    }
}

fn wave_life(hp, wave) {
    hp * wave
}
