const BOSS_WAVES = [5, 10, 15];
const SHAPES = [
    "triangle", "diamond", "star", "circle", "square", "rounded",
    "hexagon", "cross", "heart", "ring", "frame",
];

check("Waves 5, 10 and 15 have a boss", || {
    for number in BOSS_WAVES {
        let has_boss = wave_of(seeded_game(number), number).some(|enemy| enemy.hp >= BOSS_LIFE);
        expect(has_boss, `Wave ${number} has no enemy with ${BOSS_LIFE} hp or more.`);
    }
});

check("Other waves are left alone", || {
    for number in 1..=LAST_WAVE {
        if number in BOSS_WAVES { continue; }
        let game = new_game();
        expect_equal(make_boss_wave(game, number), [], `make_boss_wave(game, ${number})`);
        expect_unchanged(game, new_game());
    }
});

check("Enemies have life, speed and a symbol", || {
    for number in BOSS_WAVES {
        for enemy in wave_of(seeded_game(number), number) {
            expect(enemy.hp >= 1, `${enemy} needs at least 1 hp.`);
            expect(enemy.speed in 1..=TOP_SPEED, `${enemy} needs a speed from 1 to ${TOP_SPEED}.`);
            expect_symbol(enemy);
        }
    }
});

check_generated("Every enemy has an edge cell of its own", 40, |game| {
    let size = game.pick([[game.width, game.height], [37, 24], [22, 25]]);
    let other = new_game(size[0], size[1]);
    other.wave = game.pick(BOSS_WAVES);
    other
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
    let before = game.copy();
    let wave = make_boss_wave(game, number);
    expect(wave.len() > 0, `Wave ${number} has no enemies.`);
    expect_unchanged(game, before);
    wave
}

private fn expect_symbol(enemy) {
    let symbol = `${enemy.get("symbol")}`;
    expect(symbol != "", `${enemy} needs a symbol.`);
    // An emoji can be made of several signs, but none of them is a letter.
    let is_one_sign = symbol.len() == 1 || symbol.to_upper() == symbol.to_lower();
    let text = `The symbol "${symbol}" is neither one letter nor one of the shapes ${SHAPES}.`;
    expect(is_one_sign || symbol in SHAPES, text);
}
