const BOSS_WAVES = [5, 10, 15];

check("Waves 5, 10 and 15 have a boss", || {
    for number in BOSS_WAVES {
        let has_boss = wave_of(seeded_game(number), number).some(|enemy| enemy.hp >= BOSS_LIFE);
        expect(has_boss, `Wave ${number} has no enemy with ${BOSS_LIFE} hp or more.`);
    }
});

check("Other waves are left alone", || {
    for number in 1..=LAST_WAVE {
        if number in BOSS_WAVES { continue; }
        expect_equal(make_boss_wave(new_game(), number), [], `make_boss_wave(game, ${number})`);
    }
});

check("Enemies have life, speed and a symbol", || {
    for number in BOSS_WAVES {
        for enemy in wave_of(seeded_game(number), number) {
            expect(enemy.hp >= 1, `${enemy} needs at least 1 hp.`);
            expect(enemy.speed in 1..=TOP_SPEED, `${enemy} needs a speed from 1 to ${TOP_SPEED}.`);
            let symbol = enemy.get("symbol");
            expect(type_of(symbol) == "string" && symbol != "", `${enemy} needs a symbol.`);
        }
    }
});

check_generated("Every enemy has an edge cell of its own", 12, |game| {
    game.wave = game.pick(BOSS_WAVES);
}, |game| {
    let wave = wave_of(game, game.wave);
    game.enemies = wave.map(|enemy| new_enemy(enemy.x, enemy.y, 1));
    given(`Wave ${game.wave}, on a board of ${game.width} by ${game.height} cells.`, game);
    let edge = edge_cells(game);
    let taken = [];
    for enemy in wave {
        let place = #{ x: enemy.x, y: enemy.y };
        expect(place in edge, `The enemy at (${enemy.x}, ${enemy.y}) is not on an edge cell.`);
        expect(place !in taken, `Two enemies stand on (${enemy.x}, ${enemy.y}).`);
        taken.push(place);
    }
});

private fn wave_of(game, number) {
    let wave = make_boss_wave(game, number);
    expect(wave.len() > 0, `Wave ${number} has no enemies.`);
    wave
}
