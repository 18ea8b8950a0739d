check("A flat pulse is found", || {
    expect_pulses([".......", "...OOO.", ".......", "......."], [[4, 1]]);
});

check("An upright pulse is found", || {
    expect_pulses([".......", "....O..", "....O..", "....O..", "......."], [[4, 2]]);
});

check("Pulses at the edge count", || {
    let rows = ["OOO....O", ".......O", "O......O", "O.......", "O....OOO"];
    expect_pulses(rows, [[1, 0], [7, 1], [0, 3], [6, 4]]);
});

check("The board can have any size", || {
    let wide = new_game(34, 3);
    wide.set_rows(31, 1, ["OOO"]);
    expect_pulses(wide.rows(), [[32, 1]]);
    let tall = new_game(3, 24);
    tall.set_rows(1, 21, ["O", "O", "O"]);
    expect_pulses(tall.rows(), [[1, 22]]);
});

check("A row of four is no pulse", || {
    expect_pulses(["........O.", ".OOOO...O.", "........O.", ".OO.....O.", ".........."], []);
});

check("Part of a glider is no pulse", || {
    expect_pulses(["...........", "..O.....O..", "...O..O.O..", ".OOO...OO..", "..........."], []);
});

check("A corner of three is no pulse", || {
    expect_pulses([".........", ".OO..O...", ".O....O..", ".......O.", "........."], []);
    expect_pulses(["..........", ".OO.O..O..", ".......O..", ".O.O......", "..O....O.."], []);
    expect_pulses(["O.....O", "OO...OO", ".......", "OO...OO", ".O...O."], []);
});

check("A pulse must stand alone", || {
    let flat = [".......", ".......", "..OOO..", ".......", "......."];
    let upright = [".......", "...O...", "...O...", "...O...", "......."];
    for rows in [flat, upright] {
        for y in 0..5 {
            for x in 1..6 {
                let game = new_game(rows);
                if game.count("alive", x - 1, y - 1, 3, 3) == 0 || game.is_alive(x, y) { continue; }
                game.set_cell(x, y, "alive");
                expect_pulses(game.rows(), []);
            }
        }
    }
});

check("Cells further away do not matter", || {
    expect_pulses(["OOOOOOO", "O.....O", "O.OOO.O", "O.....O", "OOOOOOO"], [[3, 2]]);
    expect_pulses(["OOOOO", "O...O", "O.O.O", "O.O.O", "O.O.O", "O...O", "OOOOO"], [[2, 3]]);
});

check_generated("Random boards", 12, |game| {
    let small = new_game(game.random(9, 12), game.random(6, 8));
    for i in 0..3 {
        let line = game.pick([[[1, 1, 1]], [[1], [1], [1]]]);
        let x = game.random(0, small.width - 2);
        small.stamp(line, x, game.random(0, small.height - 2), "alive");
    }
    small.fill("alive", 0.04);
    small
}, |game| {
    let expected = [];
    for cell in game.cells("alive") {
        let flat = looks_like(game, cell.x - 2, cell.y - 1, [".....", ".OOO.", "....."]);
        let upright = looks_like(game, cell.x - 1, cell.y - 2, ["...", ".O.", ".O.", ".O.", "..."]);
        if flat || upright { expected.push([cell.x, cell.y]); }
    }
    expect_pulses(game.rows(), expected);
});

private fn expect_pulses(rows, middles) {
    let game = new_game(rows);
    let before = game.copy();
    let expected = middles.map(|at| #{ x: at[0], y: at[1] });
    expect_places(game, find_pulses(game), expected, "The middle cells of the pulses");
    expect_unchanged(game, before);
}

private fn looks_like(game, x, y, rows) {
    for (row, dy) in rows {
        for (letter, dx) in row {
            if game.is_alive(x + dx, y + dy) != (letter == 'O') { return false; }
        }
    }
    true
}
