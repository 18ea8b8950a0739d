check("Easy is easier and hard is harder", || {
    expect_equal(life_percent("normal"), 100, "life_percent(\"normal\")");
    let easy = life_percent("easy");
    expect(easy > 0 && easy < 100, `"easy" gives ${easy}, but should be from 1 to 99.`);
    let hard = life_percent("hard");
    expect(hard > 100, `"hard" gives ${hard}, but should be more than 100.`);
});

check_generated("A hit shows an effect on the enemy", 8, |game| {
    game.enemies = [new_enemy(game.random(21, 30), game.random(0, 20), 9)];
}, |game| {
    for enemy in game.enemies {
        for hp in [4, 0] {
            let trial = game.copy();
            trial.enemies[0].hp = hp;
            show_hit(trial, trial.enemies[0], 2);
            let effects = trial.effects();
            expect(!effects.is_empty(), `There is no effect for a hit that leaves ${hp} hp.`);
            if !effects.some(|effect| effect.x == enemy.x && effect.y == enemy.y) {
                expect_place_among(game, effects[0], [enemy], "The place of the effect");
            }
        }
    }
});

check("An effect changes nothing else", || {
    let game = new_game(11, 7);
    game.enemies = [new_enemy(8, 2, 9)];
    given("An enemy has 9 hp left after a hit.");
    show_hit(game, game.enemies[0], 2);
    expect_equal(game.enemies.map(|enemy| enemy.hp), [9], "The enemy's hp after show_hit");
    expect_equal(game.population, 0, "The number of live cells after show_hit");
});

check("The controls stay in sight at 360 pixels", || {
    expect_equal(choose_layout(360), "below", "choose_layout(360)");
    let game = started_game();
    game.act("normal");
    let narrow = view_of(game, 360);
    let wide = view_of(game, 1024);
    let text = "The controls at 360 pixels";
    expect_same_items(narrow.actions + narrow.tools, wide.actions + wide.tools, text);
});

check("From 600 pixels the panel is at the side", || {
    expect_equal(choose_layout(599), "below", "choose_layout(599)");
    for width in [600, 1366] {
        expect_equal(choose_layout(width), "side", `choose_layout(${width})`);
    }
});
