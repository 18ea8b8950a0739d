const GLIDER = #{ kind: "glider", x: 6, y: 4, range: 3, damage: 8 };

check("The missile has a note", || {
    let note = missile_note();
    expect(note != "", "missile_note should give a sentence.");
});

check("With no target it flies on", || expect_blast(field([[0, 0, 20], [9, 5, 20]]), GLIDER));

check("Beaten enemies are no targets", || {
    expect_blast(field([[8, 4, 0], [4, 4, -2]]), GLIDER);
    expect_blast(field([[8, 4, 0], [4, 4, 1]]), GLIDER);
});

check("Every target takes damage", || {
    expect_blast(field([[8, 4, 20], [0, 0, 20], [6, 7, 30]]), GLIDER);
});

check("The glider is used up, and nothing else", || {
    let game = field([[9, 4, 20]]);
    game.set_rows(4, 2, ["OOOOO", "OOOOO", "OOOOO", "OOOOO", "OOOOO"]);
    expect_blast(game, GLIDER);
});

check_generated("Random enemies", 20, |game| {
    let small = new_game(12, 9);
    small.fill("alive", 0.4);
    for x in [2, 4, 8, 9] {
        small.enemies.push(new_enemy(x, game.random(0, 8), game.pick([0, 9, 20, 40])));
    }
    small
}, |game| {
    let glider = GLIDER;
    glider.x = game.random(1, 10);
    glider.y = game.random(1, 7);
    glider.range = game.random(2, 6);
    glider.damage = game.random(1, 30);
    expect_blast(game, glider);
});

// Each enemy is [x, y, hp].
private fn field(enemies) {
    let game = new_game(12, 9);
    game.set_rows(5, 3, [".O.", "..O", "OOO"]);
    game.enemies = enemies.map(|it| new_enemy(it[0], it[1], it[2]));
    game
}

private fn expect_blast(game, glider) {
    let lives = game.enemies.map(|enemy| enemy.hp);
    given(`The enemies have ${lives} hp.`, game);
    let expected = game.copy();
    let targets = expected.enemies.filter(|enemy| enemy.hp > 0 && in_range(glider, enemy));
    for enemy in targets { enemy.hp -= glider.damage; }
    if !targets.is_empty() { expected.set_rows(glider.x - 1, glider.y - 1, ["...", "...", "..."]); }

    let result = explode(game, glider);
    // Stopping at 0 is as good as going below it.
    for (enemy, i) in expected.enemies {
        if enemy.hp < 0 && game.enemies.get(i)?.hp == 0 { enemy.hp = 0; }
    }
    let left = expected.enemies.map(|enemy| enemy.hp);
    expect_equal(game.enemies.map(|enemy| enemy.hp), left, "The hp of the enemies afterwards");
    expect_board(game, expected, "The cells afterwards");
    expect_equal(result, !targets.is_empty(), "What explode gives");
    expect_unchanged(game, expected);
}
