check("The range ends at exactly tower.range steps", || {
    let towers = [
        #{ kind: "pulse", x: 6, y: 4, range: 3, damage: 2 },
        #{ kind: "shield", x: 3, y: 6, range: 1, damage: 7 },
        #{ kind: "pulse", x: 8, y: 2, range: 6, damage: 3 },
    ];
    for tower in towers {
        let game = new_game(12, 9);
        game.towers = [tower];
        let reached = [];
        let expected = [];
        for y in 0..game.height {
            for x in 0..game.width {
                if in_range(tower, new_enemy(x, y, 5)) { reached.push(#{ x: x, y: y }); }
                if reaches(tower, #{ x: x, y: y }) { expected.push(#{ x: x, y: y }); }
            }
        }
        let what = `The cells within ${tower.range} steps of (${tower.x}, ${tower.y})`;
        expect_places(game, reached, expected, what);
    }
});

check("in_range only measures", || {
    let game = field([[8, 3, 5], [5, 3, 0]]);
    let before = game.copy();
    for enemy in game.enemies {
        let what = `in_range for an enemy with ${enemy.hp} hp`;
        expect_equal(in_range(game.towers[0], enemy), true, what);
    }
    expect_unchanged(game, before);
});

check("An enemy in range is hit", || {
    for hp in [5, 2, 1] { expect_shot(field([[0, 0, 5], [8, 3, hp]])); }
});

check("An enemy out of range is safe", || {
    expect_shot(field([[8, 2, 5], [6, 8, 5]]));
    expect_shot(field([]));
});

check("A tower hits only one enemy", || expect_shot(field([[4, 4, 5], [8, 3, 7], [6, 1, 9]])));

check("Beaten enemies are not hit again", || {
    expect_shot(field([[5, 3, 0], [8, 3, 5], [7, 5, -1]]));
    expect_shot(field([[5, 3, 0], [7, 5, -1]]));
});

check("All beaten enemies are removed", || {
    expect_removal(field([[1, 1, 0], [2, 1, 0], [3, 1, 1], [4, 1, -2], [5, 1, 0], [7, 1, 6]]));
    expect_removal(field([[1, 1, 3], [2, 1, -1], [3, 1, 0]]));
    expect_removal(field([[1, 1, 0], [2, 1, -5]]));
    expect_removal(field([]));
});

check_generated("Random fights", 30, |game| {
    let small = new_game(12, 9);
    small.towers = [#{
        kind: game.pick(["pulse", "shield"]),
        x: game.random(2, 9),
        y: game.random(1, 7),
        range: game.random(1, 6),
        damage: game.random(1, 9),
    }];
    for x in 2..=10 {
        small.enemies.push(new_enemy(x, game.random(0, 8), game.pick([-1, 0, 1, 4, 12, 30])));
    }
    small
}, |game| {
    expect_shot(game);
    expect_removal(game);
});

// Each enemy is [x, y, hp].
private fn field(enemies) {
    let game = new_game(12, 9);
    game.towers = [#{ kind: "pulse", x: 6, y: 4, range: 3, damage: 2 }];
    game.enemies = enemies.map(|it| new_enemy(it[0], it[1], it[2]));
    game
}

private fn reaches(tower, place) {
    abs(place.x - tower.x) + abs(place.y - tower.y) <= tower.range
}

private fn expect_removal(game) {
    let before = game.copy();
    let living = game.enemies.filter(|enemy| enemy.hp > 0);
    given(`From the left, the enemies have ${game.enemies.map(|enemy| enemy.hp)} hp.`, game);
    remove_defeated(game);
    expect_places(game, game.enemies, living, "The enemies that stay");
    expect_unchanged(game, before, ["enemies"]);
}

private fn expect_shot(game) {
    if game.towers.is_empty() { return; }
    let tower = game.towers[0];
    let before = game.copy();
    let enemies = game.enemies;
    let lives = enemies.map(|enemy| enemy.hp);
    let targets = enemies.filter(|enemy| enemy.hp > 0 && reaches(tower, enemy));
    given(`Range: ${tower.range}. Damage: ${tower.damage}. The enemies have ${lives} hp.`, game);
    let result = attack(game, tower);
    let all_stay = game.enemies.len() >= enemies.len();
    expect(all_stay, "attack should remove no enemy. That is the job of remove_defeated.");

    let hit = [];
    for (enemy, i) in enemies {
        if enemy.hp == lives[i] { continue; }
        let text = `The enemy at (${enemy.x}, ${enemy.y}) was hit, but was already beaten.`;
        expect(lives[i] > 0, text);
        // Stopping at 0 is as good as going below it.
        if enemy.hp != 0 || lives[i] > tower.damage {
            expect_equal(enemy.hp, lives[i] - tower.damage, "The hp of the enemy that was hit");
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
    expect_unchanged(game, before, ["enemies.hp"]);
}
