// The wiring, with all steps in place. Each step has checks of its own in the lesson.

check("A game goes from the start screen to running by itself", || {
    let game = started_game();
    expect_same_items(view_of(game, 1024).actions, ["easy", "normal", "hard"], "The buttons");
    game.act("hard");
    expect_equal(game.phase, "setup", "game.phase");
    game.act("launch");
    game.wait(3 * ROUND_TIME);
    expect_equal(game.turn, 3, "The rounds played");
});

check("A harder game has tougher enemies", || {
    let lives = [];
    for difficulty in ["easy", "normal", "hard"] {
        let game = started_game();
        game.act(difficulty);
        lives.push(game.enemies[0].hp);
    }
    expect(lives[0] < lives[1] && lives[1] < lives[2], `The first enemies have ${lives} hp.`);
});

check("A pattern from the palette becomes a tower", || {
    let game = game_with([]);
    game.tool = "block";
    game.click(4, 2);
    game.tool = "pulse";
    game.click(10, 2);
    expect_places(game, game.towers, [[4, 2], [10, 2]], "The towers");
    expect_equal(game.energy, MAX_ENERGY - 7 * CELL_COST, "game.energy");
});

check("The ghost shows whether a pattern fits", || {
    let game = game_with([]);
    game.tool = "block";
    game.click(4, 2);
    for spot in [[12, 2, "green"], [6, 2, "yellow"], [5, 2, "red"]] {
        let drawings = view_of(game, 1024, spot[0], spot[1]).drawings;
        let colours = drawings.filter(|it| it.kind == "ghost").map(|it| it.colour);
        expect_equal(colours, [spot[2]], `The ghost at (${spot[0]}, ${spot[1]})`);
    }
});

check("A block cannot hold an enemy for ever", || {
    for speed in 1..=TOP_SPEED {
        let game = game_with([new_enemy(9, 10, 1000)]);
        game.enemies[0].speed = speed;
        game.enemies[0].detours = MOST_DETOURS;
        game.set_rows(11, 10, ["OO", "OO"]);
        play_until_struck(game, 40);
        expect_equal(game.core.hp, CORE_LIFE - ENEMY_DAMAGE, `The core's hp, with speed ${speed}`);
    }
});

check("A fast enemy walks round a block", || {
    let game = game_with([new_enemy(9, 10, 1000)]);
    game.set_rows(11, 10, ["OO", "OO"]);
    let before = game.copy();
    play_until_struck(game, 12);
    expect_equal(game.core.hp, CORE_LIFE - ENEMY_DAMAGE, "game.core.hp");
    expect_board(game, before, "The cells afterwards");
});

check("A tub slows enemies to half their speed", || {
    let game = game_with([new_enemy(2, 10, 5)]);
    game.set_rows(3, 7, [".O.", "O.O", ".O."]);
    game.turn = POWER_EVERY - 1;
    for round in 0..4 { game.act("next"); }
    expect_places(game, game.enemies, [[4, 10]], "The enemy after four rounds");
});

check("The scanner knows tub, boat and beehive", || {
    let game = game_with([]);
    game.set_rows(0, 0, [
        ".O....OO...OO....O..",
        "O.O..O.O..O..O..O.O.",
        ".O....O....OO...O.O.",
        ".................O..",
    ]);
    on_reload(game);
    let kinds = game.still_lifes.map(|it| it.kind);
    expect_equal(kinds, ["tub", "boat", "beehive", "beehive"], "The patterns found");
});

check("A glider flies away from the core and stays in sight", || {
    for way in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
        let game = game_with([new_enemy(0, 10, 5)]);
        game.tool = "glider";
        game.click(15 + 4 * way[0], 10 + 4 * way[1]);
        for round in 0..4 {
            game.act("next");
            expect_equal(game.gliders.len(), 1, "The number of gliders");
        }
        expect_places(game, game.gliders, [[15 + 5 * way[0], 10 + 5 * way[1]]], "The glider");
    }
});

check("A break comes between two waves", || {
    let game = game_with([new_enemy(14, 10, 5)]);
    game.act("next");
    expect_equal(game.wave, 2, "game.wave");
    let places = game.enemies.map(|enemy| [enemy.x, enemy.y]);
    for round in 0..4 { game.act("next"); }
    expect_places(game, game.enemies, places, "The enemies during the break");
    game.act("hurry");
    expect_equal(game.countdown, 0, "game.countdown");
    expect_equal(game.score, 2 * (BREAK_ROUNDS - 4), "game.score");
});

check("A lost game keeps its score and can be played again", || {
    let game = game_with([new_enemy(14, 10, 5)]);
    game.core.hp = 1;
    game.score = 123;
    game.act("next");
    expect_equal(game.outcome, "lost", "game.outcome");
    game.act("restart");
    expect_equal(game.core.hp, CORE_LIFE, "game.core.hp");
    expect_equal(game.recall("normal", 0), 123, "The best score");
});

// A running game that is played by hand.
private fn game_with(enemies) {
    let game = started_game();
    for action in ["normal", "launch", "auto"] { game.act(action); }
    game.enemies = enemies;
    game
}

private fn play_until_struck(game, most_rounds) {
    while game.core.hp == CORE_LIFE && game.turn < most_rounds { game.act("next"); }
}
