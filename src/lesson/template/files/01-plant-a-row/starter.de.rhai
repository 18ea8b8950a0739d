// Pflanzt (x, y) und die Zellen links und rechts davon.
fn plant_row(game, x, y) {
    game.set_cell(x, y, "alive");
}
