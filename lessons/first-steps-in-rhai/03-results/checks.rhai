check("The columns in the table", || {
    for x in 0..=2 { expect_mirror(x); }
});

check("All other columns", || {
    for x in 3..=10 { expect_mirror(x); }
});

private fn expect_mirror(x) {
    let game = new_game();
    game.set_cell(x, 3, "green");
    given(`A green cell in column ${x}`, game);
    expect_equal(mirror(x), game.width - 1 - x, `mirror(${x})`);
}
