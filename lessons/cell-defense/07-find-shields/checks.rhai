check("A block is found once", || {
    expect_shields([".......", "....OO.", "....OO.", ".......", "......."], [[4, 1]]);
});

check("Several blocks are found", || {
    let rows = [
        ".........", ".OO.OO...", ".OO.OO...", ".........", "......OO.", "......OO.", ".........",
    ];
    expect_shields(rows, [[1, 1], [4, 1], [6, 4]]);
});

check("Blocks at the edge count", || {
    let rows = ["OO....OO", "OO....OO", "........", "OO....OO", "OO....OO"];
    expect_shields(rows, [[0, 0], [6, 0], [0, 3], [6, 3]]);
});

check("The board can have any size", || {
    for size in [[34, 3], [3, 23]] {
        let game = new_game(size[0], size[1]);
        game.set_rows(game.width - 2, game.height - 2, ["OO", "OO"]);
        expect_shields(game.rows(), [[game.width - 2, game.height - 2]]);
    }
});

check("A slab is no shield", || {
    expect_shields([".........", ".OOO..OO.", ".OOO..OO.", "......OO.", "........."], []);
});

check("Other shapes are no shields", || {
    expect_shields(["..........", ".OO...OO..", ".O.....OO.", "..........", "...O......"], []);
    expect_shields(["..........", ".O..O..O..", ".O..OO.OO.", ".OO..O.O..", ".........."], []);
    expect_shields(["....", "....", "...."], []);
    // A block that lacks a corner, first alone and then with a fourth cell beside it.
    for corner in [[2, 1], [3, 1], [2, 2], [3, 2]] {
        let game = new_game(["......", "..OO..", "..OO..", "......"]);
        game.set_cell(corner[0], corner[1], "dead");
        expect_shields(game.rows(), []);
        game.set_cell(4, 3, "alive");
        expect_shields(game.rows(), []);
    }
});

check("A block must stand alone", || {
    for y in 0..4 {
        for x in 1..5 {
            let game = new_game([".......", "..OO...", "..OO...", ".......", "......."]);
            if game.is_alive(x, y) { continue; }
            game.set_cell(x, y, "alive");
            expect_shields(game.rows(), []);
        }
    }
});

check("Cells further away do not matter", || {
    expect_shields([".OOOOOO", ".O....O", ".O.OO.O", ".O.OO.O", ".O....O", ".OOOOOO"], [[3, 2]]);
});

check_generated("Random boards", 12, |game| {
    let small = new_game(game.random(9, 12), game.random(6, 8));
    for i in 0..3 {
        let x = game.random(0, small.width - 2);
        small.set_rows(x, game.random(0, small.height - 2), ["OO", "OO"]);
    }
    small.fill("alive", 0.04);
    small
}, |game| {
    let expected = [];
    for cell in game.cells("alive") {
        if is_lone_block(game, cell.x, cell.y) { expected.push([cell.x, cell.y]); }
    }
    expect_shields(game.rows(), expected);
});

private fn expect_shields(rows, corners) {
    let game = new_game(rows);
    let before = game.copy();
    let expected = corners.map(|at| #{ x: at[0], y: at[1] });
    expect_places(game, find_shields(game), expected, "The top left cells of the shields");
    expect_unchanged(game, before);
}

private fn is_lone_block(game, x, y) {
    for (row, dy) in ["....", ".OO.", ".OO.", "...."] {
        for (letter, dx) in row {
            if game.is_alive(x + dx - 1, y + dy - 1) != (letter == 'O') { return false; }
        }
    }
    true
}
