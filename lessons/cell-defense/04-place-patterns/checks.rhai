// It looks different when x and y are swapped, and it has 4 live cells and 2 dead ones.
const HOOK = [[1, 1, 1], [0, 0, 1]];

check("A pattern lands in the right place", || {
    expect_placed(field(), 5, 1);
});

check("Only live cells are paid for", || {
    let game = field();
    game.energy = 4 * CELL_COST;
    given(`The energy is ${game.energy}: just enough for 4 cells.`);
    expect_placed(game, 1, 1);
});

check("Too little energy builds nothing", || {
    let game = field();
    game.energy = 4 * CELL_COST - 1;
    given(`The energy is ${game.energy}: not quite enough for 4 cells.`);
    expect_refused(game, 1, 1);
});

check("It may touch the edge, but not stick out", || {
    expect_placed(field(), 0, 0);
    expect_placed(field(), 7, 4);
    for at in [[8, 1], [1, 5], [-1, 1], [1, -1]] { expect_refused(field(), at[0], at[1]); }
});

check("A live cell is in the way", || {
    let game = field();
    game.set_cell(6, 2, "alive");
    expect_refused(game, 4, 1);
});

check("The core is in the way", || expect_refused(field(), 1, 4));

check("An enemy is in the way", || {
    let game = field();
    game.enemies = [new_enemy(0, 0, 5), new_enemy(6, 2, 5)];
    expect_refused(game, 4, 1);
});

check("The 0s of a pattern do not matter", || {
    let game = field();
    game.set_cell(4, 2, "alive");
    game.enemies = [new_enemy(5, 2, 5)];
    expect_placed(game, 4, 1);
    expect_placed(field(), 3, 4);
});

check_generated("Random places on random boards", 25, |game| {
    game.max_energy = MAX_ENERGY;
    game.energy = MAX_ENERGY;
    game.core.x = game.random(0, 9);
    game.core.y = game.random(0, 5);
    for i in 0..5 { game.set_cell(game.random(0, 9), game.random(0, 5), "alive"); }
    game.enemies = [new_enemy(game.random(0, 9), game.random(0, 5), 5)];
}, |game| {
    let x = game.random(-1, 7);
    let y = game.random(-1, 4);
    let fits = true;
    for at in [[x, y], [x + 1, y], [x + 2, y], [x + 2, y + 1]] {
        let taken = game.is_alive(at[0], at[1]) || has_enemy(game, at[0], at[1]);
        if taken || is_core(game, at[0], at[1]) || !game.is_inside(at[0], at[1]) { fits = false; }
    }
    if fits { expect_placed(game, x, y); } else { expect_refused(game, x, y); }
});

private fn field() {
    let game = new_game(10, 6);
    game.core.x = 3;
    game.core.y = 5;
    game.max_energy = MAX_ENERGY;
    game.energy = MAX_ENERGY;
    game
}

private fn expect_placed(game, x, y) {
    let expected = game.copy();
    expected.stamp(HOOK, x, y, "alive");
    let problem = placing_problem(game, HOOK, x, y);
    if problem != "" {
        given(`The pattern ${HOOK} fits at (${x}, ${y}).`, game);
        expect_equal(problem, "", "placing_problem");
    }
    place_pattern(game, HOOK, x, y);
    expect_board(game, expected, `The board after placing ${HOOK} at (${x}, ${y})`);
    expect_equal(game.energy, expected.energy - 4 * CELL_COST, "The energy after placing 4 cells");
}

private fn expect_refused(game, x, y) {
    let before = game.copy();
    let problem = placing_problem(game, HOOK, x, y);
    if problem == "" {
        given(`The pattern ${HOOK} cannot go at (${x}, ${y}).`, game);
        fail(`placing_problem should give a reason, but it gave ${problem.to_debug()}.`);
    }
    place_pattern(game, HOOK, x, y);
    expect_board(game, before, `The board after ${HOOK} was refused at (${x}, ${y})`);
    expect_equal(game.energy, before.energy, "The energy after a refused pattern");
}
