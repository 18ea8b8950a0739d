check("A bridge of 7 cells", || expect_bridge(7));

check("Every length from 1 to 11", || {
    for length in 1..=11 { expect_bridge(length); }
});

private fn expect_bridge(length) {
    let game = new_game();
    game.length = length;
    let wanted = game.copy();
    for x in 0..length { wanted.set_cell(x, 4, "yellow"); }
    draw_bridge(game, length);
    expect_board(game, wanted, "The bridge");
    expect_unchanged(game, wanted);
}
