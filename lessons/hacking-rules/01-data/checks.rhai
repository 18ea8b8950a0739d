check("Lonely or crowded data fades", || {
    expect_next([".....", "..D..", "....."], "empty");
    expect_next([".D...", "..D..", "....."], "empty");
    expect_next([".D.D.", "..DD.", "..D.."], "empty");
});

check("Two or three neighbours of any kind keep it", || {
    expect_next([".D...", "..DD.", "....."], "data");
    expect_next([".D...", "..DE.", "..F.."], "data");
    expect_next([".E...", "..DV.", "....."], "data");
});

check("Two viruses infect it", || {
    expect_next([".V...", "..DV.", "....."], "virus");
    expect_next([".V...", "..DV.", "..A.."], "virus");
    expect_next([".V.V.", ".VDV.", "..V.."], "virus");
});

check("A firewall protects it", || {
    expect_next([".V...", "..DV.", "..F.."], "data");
    expect_next([".V.F.", "..DV.", "..V.."], "empty");
});

check("Any neighbours", || {
    for around in every_mix() {
        let expected = if around.virus >= 2 && around.firewall == 0 { "virus" }
            else if around.total == 2 || around.total == 3 { "data" }
            else { "empty" };
        if next_state("data", counts_of(around)) != expected {
            expect_next(fill_bench(new_game(5, 3), "data", around).rows(), expected);
        }
    }
});

private fn expect_next(rows, expected) {
    let game = new_game(rows);
    given("the cell at (2, 1) with these neighbours", game);
    expect_equal(next_on_bench(game), expected, "The next state of the cell at (2, 1)");
}
