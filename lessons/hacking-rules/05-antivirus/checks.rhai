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

check("Any neighbours", || {
    for around in every_mix() {
        let expected = if around.virus >= 3 { "empty" }
            else if around.total == 2 || around.total == 3 { "antivirus" }
            else { "empty" };
        if next_state("antivirus", counts_of(around)) != expected {
            expect_next(fill_bench(new_game(5, 3), "antivirus", around).rows(), expected);
        }
    }
});

private fn expect_next(rows, expected) {
    let game = new_game(rows);
    given("the cell at (2, 1) with these neighbours", game);
    expect_equal(next_on_bench(game), expected, "The next state of the cell at (2, 1)");
}
