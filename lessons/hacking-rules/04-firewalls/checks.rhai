check("It needs two firewalls beside it", || {
    expect_next([".....", "..F..", "....."], "empty");
    expect_next([".F...", "..F..", "....."], "empty");
    expect_next([".F...", "..FD.", "..E.."], "empty");
});

check("With two or three of them it holds", || {
    expect_next([".F...", "..FF.", "....."], "firewall");
    expect_next([".F...", "..FF.", "..F.."], "firewall");
    expect_next([".F...", "..FF.", "..V.."], "firewall");
});

check("Four neighbours overload it", || {
    expect_next([".F.V.", "..FF.", "..V.."], "empty");
    expect_next([".F.F.", "..FF.", "..F.."], "empty");
    expect_next([".F.E.", ".EFF.", "..E.."], "empty");
});

check_generated("Any neighbours", 60, |game| fill_bench(new_game(5, 3), "firewall"), |game| {
    if game.cell(2, 1) != "firewall" { return; }
    let around = around_on_bench(game);
    let expected = if around.total >= 4 { "empty" }
        else if around.firewall >= 2 { "firewall" }
        else { "empty" };
    expect_equal(next_on_bench(game), expected, "The next state of the cell at (2, 1)");
});

private fn expect_next(rows, expected) {
    let game = new_game(rows);
    given("the cell at (2, 1) with these neighbours", game);
    expect_equal(next_on_bench(game), expected, "The next state of the cell at (2, 1)");
}
