fn draw_face(game) {
    // The mouth
    game.set_cell(4, 6, "yellow");
    game.set_cell(5, 6, "yellow");
    game.set_cell(6, 6, "yellow");
    // The eyes and the nose
    game.set_cell(3, 2, "blue");
    game.set_cell(7, 2, "blue");
    game.set_cell(5, 4, "red");
}
