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

check("A row of four is no pulse", || {
    expect_pulses(["........O.", ".OOOO...O.", "........O.", ".OO.....O.", ".........."], []);
});

check("Part of a glider is no pulse", || {
    expect_pulses(["...........", "..O.....O..", "...O..O.O..", ".OOO...OO..", "..........."], []);
});

check("A corner of three is no pulse", || {
    expect_pulses([".........", ".OO..O...", ".O....O..", ".......O.", "........."], []);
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

check_generated("Random boards", 6, |game| {
    for i in 0..12 {
        let line = game.pick([[[1, 1, 1]], [[1], [1], [1]]]);
        game.stamp(line, game.random(0, game.width - 1), game.random(0, game.height - 1), "alive");
        game.set_cell(game.random(0, game.width - 1), game.random(0, game.height - 1), "alive");
    }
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
    let expected = middles.map(|at| #{ x: at[0], y: at[1] });
    expect_places(game, find_pulses(game), expected, "The middle cells of the pulses");
}

private fn looks_like(game, x, y, rows) {
    for (row, dy) in rows {
        for (letter, dx) in row {
            if game.is_alive(x + dx, y + dy) != (letter == 'O') { return false; }
        }
    }
    true
}
