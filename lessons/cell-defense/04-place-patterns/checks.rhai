// These look different when x and y are swapped.
const HOOK = [[1, 1, 1], [0, 0, 1]];
const BEEHIVE = [[0, 1, 1, 0], [1, 0, 0, 1], [0, 1, 1, 0]];
const PATTERNS = [HOOK, [[1], [1], [1]], BEEHIVE, [[0, 1], [1, 0]]];

check("A pattern lands in the right place", || {
    for rows in PATTERNS { expect_placed(field(), rows, 5, 1); }
});

check("Only live cells are paid for", || {
    for rows in PATTERNS {
        let game = field();
        game.energy = ones_of(rows, 0, 0).len() * CELL_COST;
        given(`The energy is ${game.energy}, which is just enough. A cell costs ${CELL_COST}.`);
        expect_placed(game, rows, 1, 1);
    }
});

check("Too little energy builds nothing", || {
    for rows in PATTERNS {
        let game = field();
        let cost = ones_of(rows, 0, 0).len() * CELL_COST;
        game.energy = cost - 1;
        let reason = `It costs ${cost}, and the energy is only ${game.energy}.`;
        expect_refused(game, rows, 1, 1, reason);
    }
});

check("It may touch the edge, but not stick out", || {
    expect_placed(field(), HOOK, 0, 0);
    expect_placed(field(), HOOK, 7, 4);
    for at in [[8, 1], [1, 5], [-1, 1], [1, -1]] {
        expect_refused(field(), HOOK, at[0], at[1], "It sticks out over the edge.");
    }
});

check("A live cell is in the way", || {
    for cell in ones_of(HOOK, 4, 1) {
        let game = field();
        game.set_cell(cell.x, cell.y, "alive");
        expect_refused(game, HOOK, 4, 1, `A live cell is at (${cell.x}, ${cell.y}).`);
    }
});

check("The core is in the way", || {
    for cell in ones_of(HOOK, 4, 1) {
        let game = field();
        game.core.x = cell.x;
        game.core.y = cell.y;
        expect_refused(game, HOOK, 4, 1, `The core is at (${cell.x}, ${cell.y}).`);
    }
});

check("An enemy is in the way", || {
    for cell in ones_of(HOOK, 4, 1) {
        let game = field();
        game.enemies = [new_enemy(0, 0, 5), new_enemy(cell.x, cell.y, 5)];
        expect_refused(game, HOOK, 4, 1, `An enemy is at (${cell.x}, ${cell.y}).`);
    }
});

check("The 0s of a pattern do not matter", || {
    let game = field();
    game.set_cell(4, 2, "alive");
    game.enemies = [new_enemy(5, 2, 5)];
    expect_placed(game, HOOK, 4, 1);
    expect_placed(field(), HOOK, 3, 4);
    let framed = [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0]];
    expect_placed(field(), framed, -1, -1);
    expect_placed(field(), framed, 7, 4);
});

check_generated("Random places on random boards", 30, |game| {
    let small = new_game(game.random(8, 12), game.random(5, 7));
    small.max_energy = MAX_ENERGY;
    small.energy = game.random(6 * CELL_COST, MAX_ENERGY);
    small.core.x = game.random(0, 7);
    small.core.y = game.random(0, 4);
    small.fill("alive", 0.06);
    small.enemies = [new_enemy(game.random(0, 7), game.random(0, 4), 5)];
    small
}, |game| {
    let rows = game.pick(PATTERNS);
    let x = game.random(-1, game.width - 2);
    let y = game.random(-1, game.height - 2);
    for cell in ones_of(rows, x, y) {
        let taken = game.is_alive(cell.x, cell.y) || has_enemy(game, cell.x, cell.y);
        if taken || is_core(game, cell.x, cell.y) || !game.is_inside(cell.x, cell.y) {
            return expect_refused(game, rows, x, y, `It needs the cell (${cell.x}, ${cell.y}).`);
        }
    }
    expect_placed(game, rows, x, y);
});

private fn field() {
    let game = new_game(10, 6);
    game.core.x = 3;
    game.core.y = 5;
    game.max_energy = MAX_ENERGY;
    game.energy = MAX_ENERGY;
    game
}

private fn ones_of(rows, x, y) {
    let cells = [];
    for (row, dy) in rows {
        for (cell, dx) in row {
            if cell == 1 { cells.push(#{ x: x + dx, y: y + dy }); }
        }
    }
    cells
}

private fn expect_placed(game, rows, x, y) {
    let expected = game.copy();
    expect_equal(placing_problem(game, rows, x, y), "", "placing_problem for a pattern that fits");
    expect_unchanged(game, expected);

    let cells = ones_of(rows, x, y);
    for cell in cells { build_cell(expected, cell.x, cell.y); }
    place_pattern(game, rows, x, y);
    expect_board(game, expected, `The board after placing ${rows} at (${x}, ${y})`);
    expect_equal(game.energy, expected.energy, `The energy after placing ${cells.len()} cells`);
    let what = "game.placed, where build_cell notes each cell";
    expect_same_items(game.placed, expected.placed, what);
    expect_unchanged(game, expected, ["placed"]);
}

private fn expect_refused(game, rows, x, y, reason) {
    let before = game.copy();
    given(reason, game);
    let problem = placing_problem(game, rows, x, y);
    expect(problem != "", "placing_problem should give a reason, but it gave an empty text.");
    expect_unchanged(game, before);

    place_pattern(game, rows, x, y);
    expect_board(game, before, `The board after ${rows} was refused at (${x}, ${y})`);
    expect_equal(game.energy, before.energy, "The energy after a refused pattern");
    expect_unchanged(game, before);
}
