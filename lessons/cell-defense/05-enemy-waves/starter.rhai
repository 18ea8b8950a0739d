// Step 5: Enemies and waves

// The enemies of wave 1, 2, 3 and so on. While the list
// is empty, the game uses two stand-ins.
fn make_wave(game, number) {
    // All cells along the edge, in random order.
    let places = game.shuffled(edge_cells(game));
    let enemies = [];
    // Write here: a loop that pushes the enemies.

    enemies
}
