fn draw_face(game) {
    // Der Mund
    game.set_cell(4, 6, "yellow");
    game.set_cell(5, 6, "yellow");
    game.set_cell(6, 6, "yellow");
    // Das linke Auge
    game.set_cell(3, 2, "blue");
    // Schreib hier: das rechte Auge und die Nase.

}
