check("Beaten enemies give their points", || {
    let game = field(1, [[0, 7], [1, 100], [-2, 20]]);
    game.score = 1000;
    given("The score is 1000. The enemies have 0, 1 and -2 hp, and 7, 100 and 20 points.");
    expect_score(game, 1027);
});

check("No enemy pays twice", || {
    let game = field(1, [[0, 7], [3, 100]]);
    let second = game.enemies[1];
    given("An enemy with 7 points is beaten, and count_points runs three times.");
    for round in 0..3 { expect_score(game, 7); }
    given("An enemy with 7 points has paid. Then one with 100 points is beaten too.");
    second.hp = 0;
    expect_score(game, 107);
});

check("The next wave waits for the last enemy", || {
    for wave in [3, LAST_WAVE] {
        for enemies in [[[1, 5]], [[9, 5], [4, 5], [2, 5]]] {
            let game = field(wave, enemies);
            let before = game.copy();
            given(`It is wave ${wave}. Enemies left: ${enemies.len()}.`);
            advance_wave(game);
            expect_equal(game.wave, wave, "game.wave");
            expect_equal(game.phase, "running", "game.phase");
            expect_unchanged(game, before);
        }
    }
});

check("An empty board brings the next wave", || {
    for wave in 1..LAST_WAVE {
        let game = field(wave, []);
        let expected = game.copy();
        start_wave(expected, wave + 1);
        advance_wave(game);
        expect_equal(game.wave, wave + 1, `The wave after wave ${wave} is beaten`);
        expect(!game.enemies.is_empty(), "The new wave has no enemies. Call start_wave.");
        expect_equal(game.phase, "running", `The phase after wave ${wave} is beaten`);
        expect_unchanged(game, expected);
    }
});

check("The last wave ends the game", || {
    let game = field(LAST_WAVE, []);
    let before = game.copy();
    given(`Wave ${LAST_WAVE}, the last one, is beaten.`);
    advance_wave(game);
    expect_equal(game.phase, "over", "game.phase");
    expect_equal(game.wave, LAST_WAVE, "game.wave");
    expect_unchanged(game, before, ["phase", "outcome"]);
});

check("Every wave is harder than the one before", || {
    for hp in [6, 1, 2, 18, 30, 120] {
        expect_equal(wave_life(hp, 1), hp, `wave_life(${hp}, 1)`);
        for wave in 2..=LAST_WAVE {
            let life = wave_life(hp, wave);
            let before = wave_life(hp, wave - 1);
            let text = `wave_life(${hp}, ${wave}) is ${life}, but should be more than ${before}.`;
            expect(life > before, text);
        }
    }
});

check_generated("Random fights", 15, |game| {
    for x in 0..6 {
        let enemy = new_enemy(x, 0, game.random(1, 50));
        enemy.hp = game.random(-2, 2);
        game.enemies.push(enemy);
    }
}, |game| {
    let lives = game.enemies.map(|enemy| enemy.hp);
    let points = game.enemies.map(|enemy| enemy.points);
    given(`The enemies have ${lives} hp and ${points} points. count_points runs twice.`);
    let expected = 0;
    for (hp, i) in lives {
        if hp <= 0 { expected += points[i]; }
    }
    expect_score(game, expected);
    expect_score(game, expected);
});

private fn expect_score(game, expected) {
    // A beaten enemy may be changed or removed, so that it pays only once.
    let before = game.copy();
    before.enemies.retain(|enemy| enemy.hp > 0);
    count_points(game);
    expect_equal(game.score, expected, "game.score");
    let living = game.enemies.filter(|enemy| enemy.hp > 0);
    expect_places(game, living, before.enemies, "The enemies that are not beaten");
    expect_unchanged(game, before, ["score", "enemies"]);
}

// Each enemy is [hp, points].
private fn field(wave, enemies) {
    let game = new_game();
    game.phase = "running";
    game.wave = wave;
    game.max_energy = MAX_ENERGY;
    for (it, x) in enemies {
        let enemy = new_enemy(x, 0, it[1]);
        enemy.hp = it[0];
        game.enemies.push(enemy);
    }
    game
}
