check("A lonely or crowded antivirus fades", || {
    expect_next([".....", "..A..", "....."], "empty");
    expect_next([".A...", "..A..", "....."], "empty");
    expect_next([".A.D.", "..AA.", "..D.."], "empty");
});

check("Two or three neighbours keep it", || {
    expect_next([".A...", "..AA.", "....."], "antivirus");
    expect_next([".V...", "..AV.", "....."], "antivirus");
    expect_next([".V...", "..AV.", "..D.."], "antivirus");
});

check("Three viruses overrun it", || {
    expect_next([".V...", "..AV.", "..V.."], "empty");
});

check_generated("Any neighbours", 60, |game| fill_bench(new_game(5, 3), "antivirus"), |game| {
    if game.cell(2, 1) != "antivirus" { return; }
    let around = around_on_bench(game);
    let expected = if around.virus >= 3 { "empty" }
        else if around.total == 2 || around.total == 3 { "antivirus" }
        else { "empty" };
    expect_equal(next_on_bench(game), expected, "The next state of the cell at (2, 1)");
});

private fn expect_next(rows, expected) {
    let game = new_game(rows);
    given("the cell at (2, 1) with these neighbours", game);
    expect_equal(next_on_bench(game), expected, "The next state of the cell at (2, 1)");
}
