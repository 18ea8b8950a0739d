// The bridge must be `length` cells long.
fn draw_bridge(game, length) {
    // Replace the next three lines with a loop.
    game.set_cell(0, 4, "yellow");
    game.set_cell(1, 4, "yellow");
    game.set_cell(2, 4, "yellow");
}
