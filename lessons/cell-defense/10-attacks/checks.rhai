const TOWER = #{ kind: "pulse", x: 6, y: 4, range: 3, damage: 2 };

check("The range ends at exactly tower.range steps", || {
    for range in [3, 1] {
        let game = field([]);
        let tower = TOWER;
        tower.range = range;
        let reached = [];
        let expected = [];
        for y in 0..game.height {
            for x in 0..game.width {
                if in_range(tower, new_enemy(x, y, 5)) { reached.push(#{ x: x, y: y }); }
                if steps_to(x, y) <= range { expected.push(#{ x: x, y: y }); }
            }
        }
        expect_places(game, reached, expected, `The cells within ${range} steps of (6, 4)`);
    }
});

check("An enemy in range is hit", || expect_shot(field([[0, 0, 5], [8, 3, 5]])));

check("An enemy out of range is safe", || expect_shot(field([[8, 2, 5], [6, 8, 5]])));

check("A tower hits only one enemy", || expect_shot(field([[4, 4, 5], [8, 3, 7], [6, 1, 9]])));

check("Beaten enemies are not hit again", || {
    expect_shot(field([[5, 3, 0], [8, 3, 5], [7, 5, -1]]));
});

check("All beaten enemies are removed", || {
    let game = field([[1, 1, 0], [2, 1, 0], [3, 1, 1], [4, 1, -2], [5, 1, 0], [7, 1, 6]]);
    given("From the left, the enemies have 0, 0, 1, -2, 0 and 6 hp.", game);
    remove_defeated(game);
    expect_places(game, game.enemies, [#{ x: 3, y: 1 }, #{ x: 7, y: 1 }], "The enemies that stay");
});

check_generated("Random fights", 25, |game| {
    game.set_rows(5, 4, ["OOO"]);
    for x in 2..=10 { game.enemies.push(new_enemy(x, game.random(0, 8), game.random(-1, 3))); }
}, |game| {
    expect_shot(game);
    let living = game.enemies.filter(|enemy| enemy.hp > 0);
    remove_defeated(game);
    expect_places(game, game.enemies, living, "The enemies that stay");
});

// Each enemy is [x, y, hp].
private fn field(enemies) {
    let game = new_game(12, 9);
    game.set_rows(5, 4, ["OOO"]);
    game.enemies = enemies.map(|it| new_enemy(it[0], it[1], it[2]));
    game
}

private fn steps_to(x, y) {
    abs(x - TOWER.x) + abs(y - TOWER.y)
}

private fn expect_shot(game) {
    let enemies = game.enemies;
    let before = enemies.map(|enemy| enemy.hp);
    let targets = enemies.filter(|enemy| enemy.hp > 0 && steps_to(enemy.x, enemy.y) <= TOWER.range);
    given(`The tower at (6, 4) has range 3 and damage 2. The enemies have ${before} hp.`, game);
    let result = attack(game, TOWER);

    let hit = [];
    for (enemy, i) in enemies {
        if enemy.hp == before[i] { continue; }
        let text = `The enemy at (${enemy.x}, ${enemy.y}) was hit, but was already beaten.`;
        expect(before[i] > 0, text);
        // Stopping at 0 is as good as going below it.
        if enemy.hp != 0 || before[i] > TOWER.damage {
            expect_equal(enemy.hp, before[i] - TOWER.damage, "The hp of the enemy that was hit");
        }
        hit.push(enemy);
    }
    expect_equal(hit.len(), min(targets.len(), 1), "The number of enemies that lost hp");
    if targets.is_empty() {
        expect_equal(result, (), "What attack gives with no target");
    } else {
        expect_place_among(game, hit[0], targets, "The enemy that was hit");
        expect(type_of(result) == type_of(hit[0]), "attack should give the enemy that it has hit.");
        expect_place_among(game, result, hit, "The enemy that attack gives");
    }
}
