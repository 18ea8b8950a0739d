// The bridge must be `length` cells long.
fn draw_bridge(game, length) {
    for x in 0..length {
        game.set_cell(x, 4, "yellow");
    }
}
