// Die Brücke muss `length` Zellen lang sein.
fn draw_bridge(game, length) {
    // Ersetze die nächsten drei Zeilen durch eine
    // Schleife.
    game.set_cell(0, 4, "yellow");
    game.set_cell(1, 4, "yellow");
    game.set_cell(2, 4, "yellow");
}
