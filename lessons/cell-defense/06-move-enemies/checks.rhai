check("Straight at the core, from all four sides", || {
    for at in [[1, 3], [9, 3], [6, 0], [6, 6]] { expect_step(field(at[0], at[1])); }
});

check("One step, never a diagonal", || {
    for at in [[1, 1], [10, 0], [2, 6], [8, 6], [4, 1]] { expect_step(field(at[0], at[1])); }
});

check("The last step lands on the core", || {
    for at in [[5, 3], [7, 3], [6, 2], [6, 4]] { expect_step(field(at[0], at[1])); }
});

check("Every cell near the core", || {
    for y in 1..=5 {
        for x in 4..=8 { expect_step(field(x, y)); }
    }
});

check("An enemy on the core stays", || expect_step(field(6, 3)));

check_generated("Random enemies walk all the way", 15, |game| {
    game.core.x = game.random(0, game.width - 1);
    game.core.y = game.random(0, game.height - 1);
    game.enemies = [new_enemy(game.random(0, game.width - 1), game.random(0, game.height - 1), 5)];
    game.enemies[0].speed = game.random(1, TOP_SPEED);
    game.enemies[0].hp = game.random(1, 30);
}, |game| {
    for enemy in game.enemies {
        while !is_core(game, enemy.x, enemy.y) { expect_step(game); }
    }
});

private fn field(x, y) {
    let game = new_game(11, 7);
    game.core.x = 6;
    game.core.y = 3;
    game.enemies = [new_enemy(x, y, 5)];
    game
}

private fn expect_step(game) {
    let enemy = game.enemies[0];
    let x = enemy.x;
    let y = enemy.y;
    let core = #{ x: game.core.x, y: game.core.y };
    let allowed = [];
    if x != core.x { allowed.push(#{ x: x + sign(core.x - x), y: y }); }
    if y != core.y { allowed.push(#{ x: x, y: y + sign(core.y - y) }); }
    if allowed.is_empty() { allowed.push(core); }

    let before = game.copy();
    move_enemy(enemy, game.core);
    expect(is_core(game, core.x, core.y), "The core has moved. Change only the enemy.");
    // The failure shows the board as it was before the step.
    let reached = #{ x: enemy.x, y: enemy.y };
    enemy.x = x;
    enemy.y = y;
    let what = `The step from (${x}, ${y}) towards the core at (${core.x}, ${core.y})`;
    expect_place_among(game, reached, allowed, what);
    expect_unchanged(game, before);
    enemy.x = reached.x;
    enemy.y = reached.y;
}
