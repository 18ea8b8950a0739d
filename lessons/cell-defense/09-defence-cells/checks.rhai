check("A shield has 4 marks", || {
    expect_marks(new_game([".......", "....OO.", "....OO.", "......."]));
});

check("A pulse has 3 marks, flat or upright", || {
    expect_marks(new_game(["........", "......O.", ".OOO..O.", "......O.", "........"]));
});

check("Towers at the edge are marked", || {
    let rows = ["OO..OOO.O", "OO......O", "........O", "O........", "O......OO", "O.OOO..OO"];
    expect_marks(new_game(rows));
});

check("Other cells get no mark", || {
    expect_marks(new_game(["OO.O......", "OO....O.O.", "......O...", "O.....O.O.", "...OOO...."]));
    expect_marks(new_game(["OO.O.....O", "OO.....O.O", ".........O", "O...O.....", "......OOO."]));
    expect_marks(new_game(["OOOOOOO", "O.....O", "O.OOO.O", "O.....O", "OOOOOOO"]));
    expect_marks(new_game(["OOOOO", "O...O", "O.O.O", "O.O.O", "O.O.O", "O...O", "OOOOO"]));
});

check("Marking changes no cell", || {
    let game = new_game([".........", ".OO......", ".OO..OOO.", ".........", "........."]);
    let before = game.copy();
    mark_towers(game, find_shields(game), find_pulses(game));
    expect_board(game, before, "The cells after marking");
    expect(game.mark_at(1, 1) != "", "Nothing was marked.");
});

check("Marks go when their tower goes", || {
    let game = new_game([".........", ".OO......", ".OO..OOO.", ".........", "........."]);
    expect_marks(game);
    given("The towers were marked. Then the pulse turned and the shield lost a cell.");
    game.evolve();
    game.set_cell(1, 1, "dead");
    expect_marks(game);
    game.set_cell(6, 2, "dead");
    expect_marks(game);
});

check_generated("Random boards", 8, |game| {
    for i in 0..14 {
        let rows = game.pick([[[1, 1], [1, 1]], [[1, 1, 1]], [[1], [1], [1]], [[1]]]);
        game.stamp(rows, game.random(0, game.width - 1), game.random(0, game.height - 1), "alive");
    }
}, |game| expect_marks(game));

private fn expect_marks(game) {
    let shields = find_shields(game);
    let pulses = find_pulses(game);
    let in_shields = cells_beside(game, shields);
    let in_pulses = cells_beside(game, pulses);
    let expected = game.copy();
    expected.clear_marks();
    // Marks would hide which cells are alive in the picture of a failure.
    let plain = expected.copy();
    for cell in in_shields { expected.mark(cell.x, cell.y, "shield"); }
    for cell in in_pulses { expected.mark(cell.x, cell.y, "pulse"); }

    mark_towers(game, shields, pulses);
    expect_places(plain, game.marks("shield"), in_shields, "The cells marked as a shield");
    expect_places(plain, game.marks("pulse"), in_pulses, "The cells marked as a pulse");
    expect_unchanged(game, expected);
}

// A tower stands alone, so it is made of the live cells that touch its place.
private fn cells_beside(game, places) {
    let cells = [];
    for cell in game.cells("alive") {
        for place in places {
            if abs(cell.x - place.x) <= 1 && abs(cell.y - place.y) <= 1 { cells.push(cell); }
        }
    }
    cells
}
