check("An open board", || expect_map(field(["......", "......", "......", "......"], 4, 1)));

check("A tall board", || expect_map(field(["..", "..", "..", "..", "..", "..", ".."], 1, 2)));

check("The way goes round a wall", || {
    expect_map(field([".......", "..OOO..", "....O..", "..OOO..", "......."], 5, 2));
});

check("No way through a diagonal gap", || {
    expect_map(field(["..O....", ".O.....", "O...O..", "...O.O.", "....O.."], 5, 1));
});

check("Enemies are no walls", || {
    let game = field(["..O...", "......", "..O..."], 5, 1);
    game.enemies = [new_enemy(2, 1, 5)];
    expect_map(game);
});

check("The edge does not wrap round", || {
    expect_map(field(["..O...", "..O...", "..O...", "..O..."], 0, 0));
});

check("A long way is measured to its end", || {
    let open = "...............................";
    let gap_right = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOO.";
    let gap_left = ".OOOOOOOOOOOOOOOOOOOOOOOOOOOOOO";
    expect_map(field([open, gap_right, open, gap_left, open, gap_right, open], 0, 6));
});

check_generated("Random walls", 8, |game| {
    let small = new_game(game.random(7, 9), game.random(4, 6));
    small.fill("alive", 0.25);
    small.core.x = game.random(0, small.width - 1);
    small.core.y = game.random(0, small.height - 1);
    small.set_cell(small.core.x, small.core.y, "dead");
    small
}, |game| expect_map(game));

private fn field(rows, x, y) {
    let game = new_game(rows);
    game.core.x = x;
    game.core.y = y;
    game
}

private fn expect_map(game) {
    given(`The core is at (${game.core.x}, ${game.core.y}).`, game);
    let before = game.copy();
    let steps = steps_to_core(game);
    expect_unchanged(game, before);
    let has_rows = steps.len() == game.height;
    expect(has_rows, `steps_to_core should give a list of ${game.height} rows.`);
    for row in steps {
        let is_full = row.len() == game.width;
        expect(is_full, `Each row should be a list of ${game.width} numbers.`);
    }
    let expected = measure(game);
    for y in 0..game.height {
        for x in 0..game.width {
            let text = `steps[${y}][${x}], for the cell (${x}, ${y})`;
            expect_equal(steps[y][x], expected.get(`${x},${y}`) ?? -1, text);
        }
    }
}

// Numbers the cells ring by ring.
private fn measure(game) {
    let numbers = #{};
    let ring = [#{ x: game.core.x, y: game.core.y }];
    let distance = 0;
    while !ring.is_empty() {
        let next = [];
        for cell in ring {
            let key = `${cell.x},${cell.y}`;
            if key in numbers || !game.is_inside(cell.x, cell.y) || game.is_alive(cell.x, cell.y) {
                continue;
            }
            numbers.set(key, distance);
            next += sides_of(cell);
        }
        ring = next;
        distance += 1;
    }
    numbers
}
