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
        for hp in [4, 1, 0, -3] {
            let effects = effects_of(enemy.x, enemy.y, hp, game.random(1, 9));
            expect(!effects.is_empty(), `There is no effect for a hit that leaves ${hp} hp.`);
            if !effects.some(|effect| effect.x == enemy.x && effect.y == enemy.y) {
                expect_place_among(game, effects[0], [enemy], "The place of the effect");
            }
        }
    }
});

check("Effects that follow the enemy stay near it", || {
    for hp in [4, 0] {
        expect_effects_near(26, 7, hp);
        expect_effects_near(5, 16, hp);
    }
});

check("An effect changes nothing else", || {
    for hp in [9, 0] {
        let game = new_game(11, 7);
        game.max_energy = MAX_ENERGY;
        game.energy = 50;
        game.enemies = [new_enemy(8, 2, 9)];
        game.enemies[0].hp = hp;
        let before = game.copy();
        show_hit(game, game.enemies[0], 2);
        expect_unchanged(game, before);
    }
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
    for width in 200..=2600 {
        let expected = if width < 600 { "below" } else { "side" };
        expect_equal(choose_layout(width), expected, `choose_layout(${width})`);
    }
});

private fn effects_of(x, y, hp, damage) {
    let game = new_game();
    game.enemies = [new_enemy(x, y, 9)];
    game.enemies[0].hp = hp;
    show_hit(game, game.enemies[0], damage);
    game.effects()
}

private fn expect_effects_near(x, y, hp) {
    let of_another = effects_of(14, 12, hp, 2);
    for effect in effects_of(x, y, hp, 2) {
        // An effect may also have a place of its own, such as the core.
        let is_fixed = of_another.some(|other| other.x == effect.x && other.y == effect.y);
        let is_near = abs(effect.x - x) <= 4 && abs(effect.y - y) <= 4;
        let text = `The enemy is at (${x}, ${y}), but an effect is at (${effect.x}, ${effect.y}).`;
        expect(is_fixed || is_near || effect.kind == "beam", text);
    }
}
