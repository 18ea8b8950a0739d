check("A new core has full life", || {
    for hp in [0, 30] {
        let game = field(hp, []);
        game.core.max_hp = hp;
        let before = game.copy();
        reset_core(game);
        expect_equal(game.core.max_hp, CORE_LIFE, "game.core.max_hp");
        expect_equal(game.core.hp, CORE_LIFE, "game.core.hp");
        expect_unchanged(game, before, ["core.hp", "core.max_hp"]);
    }
});

check("An enemy on the core does its damage", || expect_strike(field(50, [[6, 3, 7]])));

check("An enemy strikes only once", || {
    let game = field(50, [[6, 3, 7]]);
    given("The core has 50 hp. An enemy with damage 7 is on it, and three rounds pass.", game);
    for round in 0..3 { damage_core(game); }
    expect_equal(game.core.hp, 43, "game.core.hp");
});

check("Other enemies do nothing and stay", || {
    expect_strike(field(50, [[5, 3, 7], [6, 0, 7], [6, 3, 2], [3, 6, 7]]));
    expect_strike(field(50, [[7, 3, 7], [6, 2, 7], [6, 4, 7], [6, 6, 7], [3, 3, 7]]));
    expect_strike(field(1, []));
});

check("Several enemies strike in one round", || {
    expect_strike(field(50, [[6, 3, 7], [6, 3, 11], [6, 3, 2], [1, 1, 7]]));
});

check("At 0 the game is over", || expect_strike(field(7, [[6, 3, 7]])));

check("At 1 the game goes on", || expect_strike(field(8, [[6, 3, 7]])));

check("Life never falls below 0", || {
    expect_strike(field(3, [[6, 3, 7]]));
    expect_strike(field(3, [[6, 3, 4], [6, 3, 2], [1, 1, 7]]));
});

check("No rounds after the end", || {
    let game = field(7, [[5, 3, 7], [0, 0, 7]]);
    given("The core has 7 hp, and an enemy with damage 7 is one step away.", game);
    for click in 0..3 { game.act("next"); }
    expect_equal(game.turn, 1, "The rounds played after three clicks on Next round");
});

check_generated("Random attacks", 20, |game| {
    prepare(game, game.random(1, 60));
    game.core.x = game.random(1, 29);
    game.core.y = game.random(1, 19);
    for i in 0..5 {
        let x = game.core.x + game.random(0, 1);
        add_enemy(game, x, game.core.y - game.random(0, 1), game.random(1, 30));
    }
}, |game| expect_strike(game));

// Each enemy is [x, y, damage].
private fn field(hp, enemies) {
    let game = new_game(11, 7);
    prepare(game, hp);
    for it in enemies { add_enemy(game, it[0], it[1], it[2]); }
    game
}

private fn prepare(game, hp) {
    game.phase = "running";
    game.auto = false;
    game.core = #{ x: 6, y: 3, hp: hp, max_hp: CORE_LIFE };
}

private fn add_enemy(game, x, y, damage) {
    let enemy = new_enemy(x, y, 5);
    enemy.damage = damage;
    game.enemies.push(enemy);
}

private fn expect_strike(game) {
    let left = game.core.hp;
    let strikes = [];
    let staying = [];
    for enemy in game.enemies {
        if is_core(game, enemy.x, enemy.y) {
            strikes.push(enemy.damage);
        } else {
            staying.push(enemy);
        }
    }
    given(`The core has ${left} hp. The enemies on it have the damage ${strikes}.`, game);
    for damage in strikes { left = max(left - damage, 0); }
    let before = game.copy();
    damage_core(game);
    expect_equal(game.core.hp, left, "game.core.hp");
    expect_places(game, game.enemies, staying, "The enemies that stay");
    expect_equal(game.phase, if left == 0 { "over" } else { "running" }, "game.phase");
    expect_unchanged(game, before, ["core.hp", "enemies", "phase", "outcome"]);
}
