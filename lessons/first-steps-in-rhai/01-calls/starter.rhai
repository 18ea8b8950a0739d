fn draw_face(game) {
    // The mouth
    game.set_cell(4, 6, "yellow");
    game.set_cell(5, 6, "yellow");
    game.set_cell(6, 6, "yellow");
    // The left eye
    game.set_cell(3, 2, "blue");
    // Write here: the right eye and the nose.

}
