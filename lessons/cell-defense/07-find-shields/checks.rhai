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

check("A slab is no shield", || {
    expect_shields([".........", ".OOO..OO.", ".OOO..OO.", "......OO.", "........."], []);
});

check("Other shapes are no shields", || {
    expect_shields(["..........", ".OO...OO..", ".O.....OO.", "..........", "...O......"], []);
    expect_shields([".......", "..OO...", "..O....", "....O..", "......."], []);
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

check_generated("Random boards", 6, |game| {
    for i in 0..10 {
        let x = game.random(0, game.width - 2);
        game.stamp([[1, 1], [1, 1]], x, game.random(0, game.height - 2), "alive");
        game.set_cell(game.random(0, game.width - 1), game.random(0, game.height - 1), "alive");
    }
}, |game| {
    let expected = [];
    for cell in game.cells("alive") {
        if is_lone_block(game, cell.x, cell.y) { expected.push([cell.x, cell.y]); }
    }
    expect_shields(game.rows(), expected);
});

private fn expect_shields(rows, corners) {
    let game = new_game(rows);
    let expected = corners.map(|at| #{ x: at[0], y: at[1] });
    expect_places(game, find_shields(game), expected, "The top left cells of the shields");
}

private fn is_lone_block(game, x, y) {
    for (row, dy) in ["....", ".OO.", ".OO.", "...."] {
        for (letter, dx) in row {
            if game.is_alive(x + dx - 1, y + dy - 1) != (letter == 'O') { return false; }
        }
    }
    true
}
