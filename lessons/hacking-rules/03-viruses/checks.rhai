check("A lone or crowded virus dies", || {
    expect_next([".....", "..V..", "....."], "empty");
    expect_next([".V.V.", ".VVV.", "..V.."], "empty");
    expect_next([".V.E.", ".EVV.", "..E.."], "empty");
});

check("One to four neighbours keep it", || {
    expect_next([".V...", "..V..", "....."], "virus");
    expect_next([".D...", "..V..", "....."], "virus");
    expect_next([".V.E.", "..VV.", "..F.."], "virus");
});

check("One antivirus kills it", || {
    expect_next([".A...", "..V..", "....."], "empty");
    expect_next([".V...", "..VV.", "..A.."], "empty");
});

check("Any neighbours", || {
    for around in every_mix() {
        let expected = if around.antivirus >= 1 { "empty" }
            else if around.total >= 1 && around.total <= 4 { "virus" }
            else { "empty" };
        if next_state("virus", counts_of(around)) != expected {
            expect_next(fill_bench(new_game(5, 3), "virus", around).rows(), expected);
        }
    }
});

private fn expect_next(rows, expected) {
    let game = new_game(rows);
    given("the cell at (2, 1) with these neighbours", game);
    expect_equal(next_on_bench(game), expected, "The next state of the cell at (2, 1)");
}
