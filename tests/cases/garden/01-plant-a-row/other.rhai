fn plant_row(game, x, y) {
    game.set_cell(x, y, "alive");
    if x > 0 { game.set_cell(x - 1, y, "alive"); }
    if x < game.width - 1 { game.set_cell(x + 1, y, "alive"); }
}
