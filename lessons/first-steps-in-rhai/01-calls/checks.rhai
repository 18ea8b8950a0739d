const FACE = [
    "...........",
    "...........",
    "...B...B...",
    "...........",
    ".....R.....",
    "...........",
    "....YYY....",
    "...........",
];

check("The right eye is blue", || {
    expect_equal(face().cell(7, 2), "blue", "The cell at x 7, y 2");
});

check("The nose is red", || {
    expect_equal(face().cell(5, 4), "red", "The cell at x 5, y 4");
});

check("The whole face, and nothing else", || {
    let game = face();
    expect_board(game, FACE, "The face");
    expect_unchanged(game, new_game(), ["cells"]);
});

private fn face() {
    let game = new_game();
    draw_face(game);
    game
}
