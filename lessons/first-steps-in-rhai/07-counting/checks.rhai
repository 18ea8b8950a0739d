check("A row with four cells", || expect_count(".G..G.G.G..", 3));

check("An empty row", || expect_count("...........", 2));

check("The first and the last cell count too", || expect_count("G.........G", 5));

private fn expect_count(row, y) {
    let game = new_game();
    game.set_rows(0, y, [row]);
    given(`The cells of row ${y}`, game);
    let before = game.copy();
    expect_equal(count_cells(game, y), before.population, `count_cells(game, ${y})`);
    expect_unchanged(game, before);
}
