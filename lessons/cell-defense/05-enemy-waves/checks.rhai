const SHAPES = [
    "triangle", "diamond", "star", "circle", "square", "rounded",
    "hexagon", "cross", "heart", "ring", "frame",
];

check("A wave has number + 2 enemies", || {
    for number in 1..=LAST_WAVE {
        let size = wave_of(seeded_game(number), number).len();
        expect_equal(size, number + 2, `The number of enemies in wave ${number}`);
    }
});

check("Enemies have life, speed and a symbol", || {
    for number in 1..=LAST_WAVE {
        for seed in 1..=4 {
            for enemy in wave_of(seeded_game(10 * number + seed), number) {
                expect_between(enemy, "hp", 1, 30);
                expect_between(enemy, "speed", 1, TOP_SPEED);
                expect_symbol(enemy);
            }
        }
    }
});

check_generated("Every enemy stands on the edge", 40, |game| any_board(game, 1), |game| {
    for enemy in shown_wave(game) {
        let at_side = enemy.x == 0 || enemy.x == game.width - 1;
        let on_edge = at_side || enemy.y == 0 || enemy.y == game.height - 1;
        let message = `The enemy at (${enemy.x}, ${enemy.y}) is not on an edge cell.`;
        expect(on_edge && game.is_inside(enemy.x, enemy.y), message);
    }
});

check_generated("No two enemies share a cell", 20, |game| any_board(game, 10), |game| {
    let taken = [];
    for enemy in shown_wave(game) {
        expect([enemy.x, enemy.y] !in taken, `Two enemies stand on (${enemy.x}, ${enemy.y}).`);
        taken.push([enemy.x, enemy.y]);
    }
});

check("The same seed gives the same wave", || {
    given("Two games have the same seed. In the second, some time has passed.");
    let later = seeded_game(7);
    later.wait(1234);
    later.turn = 17;
    expect_equal(wave_of(later, 1), wave_of(seeded_game(7), 1), "Wave 1 of the second game");
});

check("Other seeds give other places", || {
    let first = places_in(1);
    for seed in 2..=8 {
        if places_in(seed) != first { return; }
    }
    fail("The enemies stood on the same cells in 8 games. Let chance pick their places.");
});

private fn any_board(game, first_wave) {
    let size = game.pick([[game.width, game.height], [37, 24], [22, 25]]);
    let other = new_game(size[0], size[1]);
    other.wave = game.random(first_wave, LAST_WAVE);
    other
}

private fn wave_of(game, number) {
    let before = game.copy();
    let wave = make_wave(game, number);
    expect(wave.len() > 0, `Wave ${number} has no enemies.`);
    expect_unchanged(game, before);
    wave
}

private fn shown_wave(game) {
    let wave = wave_of(game, game.wave);
    game.enemies = wave.map(|enemy| new_enemy(enemy.x, enemy.y, 1));
    given(`Wave ${game.wave}, on a board of ${game.width} by ${game.height} cells.`, game);
    wave
}

private fn places_in(seed) {
    wave_of(seeded_game(seed), 3).map(|enemy| [enemy.x, enemy.y])
}

private fn expect_between(enemy, field, low, high) {
    let fits = enemy[field] >= low && enemy[field] <= high;
    expect(fits, `In ${enemy}, ${field} should be a whole number from ${low} to ${high}.`);
}

private fn expect_symbol(enemy) {
    let symbol = `${enemy.get("symbol")}`;
    expect(symbol != "", `${enemy} needs a symbol.`);
    // An emoji can be made of several signs, but none of them is a letter.
    let is_one_sign = symbol.len() == 1 || symbol.to_upper() == symbol.to_lower();
    let text = `The symbol "${symbol}" is neither one letter nor one of the shapes ${SHAPES}.`;
    expect(is_one_sign || symbol in SHAPES, text);
}
