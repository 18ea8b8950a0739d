const GLIDER = #{ kind: "glider", x: 6, y: 4, range: 3, damage: 8 };

check("The missile has a note", || {
    let note = missile_note();
    expect(note != "", "missile_note should give a sentence.");
});

check("With no target it flies on", || expect_blast(field([[0, 0, 20], [9, 5, 20]])));

check("Beaten enemies are no targets", || expect_blast(field([[8, 4, 0]])));

check("Every target takes damage", || expect_blast(field([[8, 4, 20], [0, 0, 20], [6, 7, 30]])));

check("The glider is used up, and nothing else", || {
    let game = field([[9, 4, 20]]);
    game.set_rows(2, 1, ["OO", "OO"]);
    expect_blast(game);
});

check_generated("Random enemies", 15, |game| {
    game.set_rows(5, 3, game.pick([["OOO", "O..", ".O."], ["O.O", ".OO", ".O."]]));
    for x in [2, 4, 8, 9] {
        game.enemies.push(new_enemy(x, game.random(0, 8), game.pick([0, 9, 20])));
    }
}, |game| expect_blast(game));

// Each enemy is [x, y, hp].
private fn field(enemies) {
    let game = new_game(12, 9);
    game.set_rows(5, 3, [".O.", "..O", "OOO"]);
    game.enemies = enemies.map(|it| new_enemy(it[0], it[1], it[2]));
    game
}

private fn expect_blast(game) {
    let lives = game.enemies.map(|enemy| enemy.hp);
    given(`The glider at (6, 4) has range 3 and damage 8. The enemies have ${lives} hp.`, game);
    let expected = game.copy();
    let targets = expected.enemies.filter(|enemy| enemy.hp > 0 && in_range(GLIDER, enemy));
    for enemy in targets { enemy.hp -= GLIDER.damage; }
    if !targets.is_empty() { expected.set_rows(5, 3, ["...", "...", "..."]); }

    let result = explode(game, GLIDER);
    let left = expected.enemies.map(|enemy| enemy.hp);
    expect_equal(game.enemies.map(|enemy| enemy.hp), left, "The hp of the enemies afterwards");
    expect_board(game, expected, "The cells afterwards");
    expect_equal(result, !targets.is_empty(), "What explode gives");
}
