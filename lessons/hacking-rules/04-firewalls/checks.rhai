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

check("Any neighbours", || {
    for around in every_mix() {
        let expected = if around.total >= 4 { "empty" }
            else if around.firewall >= 2 { "firewall" }
            else { "empty" };
        if next_state("firewall", counts_of(around)) != expected {
            expect_next(fill_bench(new_game(5, 3), "firewall", around).rows(), expected);
        }
    }
});

private fn expect_next(rows, expected) {
    let game = new_game(rows);
    given("the cell at (2, 1) with these neighbours", game);
    expect_equal(next_on_bench(game), expected, "The next state of the cell at (2, 1)");
}
