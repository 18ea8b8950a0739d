check("All 8 neighbours count", || {
    let game = new_game([".......", "..OOO..", "..O.O..", "..OOO..", "......."]);
    given("A ring of live cells around (3, 2).", game);
    expect_count(game, 3, 2, 8);
});

check("A cell does not count itself", || {
    let game = new_game([".......", ".......", "....O..", ".......", "......."]);
    given("One live cell at (4, 2), and nothing else.", game);
    expect_count(game, 4, 2, 0);
    expect_count(game, 5, 1, 1);
});

check("Edges and corners", || {
    let game = new_game(["OO...O", "O....O", "......", "O...OO"]);
    given("Live cells along the edges.", game);
    expect_count(game, 0, 0, 2);
    expect_count(game, 1, 1, 3);
    expect_count(game, 5, 0, 1);
    expect_count(game, 0, 3, 0);
    expect_count(game, 5, 2, 3);
});

check("The board can have any size", || {
    let game = new_game(34, 23);
    game.set_rows(31, 20, ["OO.", "O.O", "OOO"]);
    expect_count(game, 32, 21, 7);
    expect_count(game, 33, 22, 2);
});

check_generated("Every cell of a random board", 8, |game| {
    let small = new_game(game.random(6, 8), game.random(3, 5));
    small.fill("alive", 0.5);
    small
}, |game| {
    for y in 0..game.height {
        for x in 0..game.width {
            let itself = if game.is_alive(x, y) { 1 } else { 0 };
            expect_count(game, x, y, game.count("alive", x - 1, y - 1, 3, 3) - itself);
        }
    }
});

check("A live cell needs 2 or 3 neighbours", || {
    for n in 0..=8 {
        expect_equal(will_live(true, n), n == 2 || n == 3, `will_live(true, ${n})`);
    }
});

check("A dead cell is born with exactly 3", || {
    for n in 0..=8 { expect_equal(will_live(false, n), n == 3, `will_live(false, ${n})`); }
});

private fn expect_count(game, x, y, expected) {
    let before = game.copy();
    expect_equal(count_neighbours(game, x, y), expected, `count_neighbours(game, ${x}, ${y})`);
    expect_unchanged(game, before);
}
