check("Two viruses spread, and one does not", || {
    expect_next([".V...", "...V.", "....."], "virus");
    expect_next([".V.V.", ".V.V.", "..V.."], "virus");
    expect_next([".V...", ".....", "....."], "empty");
});

check("Either guard stops them", || {
    expect_next([".V...", "...V.", "..F.."], "empty");
    expect_next([".V...", "...V.", "..A.."], "empty");
});

check("Exactly three data make new data", || {
    expect_next([".D...", "...D.", "..D.."], "data");
    expect_next([".D.E.", "...D.", "..D.."], "data");
    expect_next([".D...", "...D.", "..E.."], "empty");
    expect_next([".D.D.", "...D.", "..D.."], "empty");
});

check("Viruses come before data", || {
    expect_next([".D.V.", ".V.D.", "..D.."], "virus");
    expect_next([".D.V.", ".V.D.", ".FD.."], "data");
});

check("Any neighbours", || {
    for around in every_mix() {
        let expected = if around.virus >= 2 && around.firewall == 0
            && around.antivirus == 0 { "virus" }
            else if around.data == 3 { "data" }
            else { "empty" };
        if next_state("empty", counts_of(around)) != expected {
            expect_next(fill_bench(new_game(5, 3), "empty", around).rows(), expected);
        }
    }
});

private fn expect_next(rows, expected) {
    let game = new_game(rows);
    given("the cell at (2, 1) with these neighbours", game);
    expect_equal(next_on_bench(game), expected, "The next state of the cell at (2, 1)");
}
