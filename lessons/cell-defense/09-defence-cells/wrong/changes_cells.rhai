// Caught by: Marking changes no cell
// It brings cells to life as it marks them, which changes how the board evolves.

fn mark_towers(game, shields, pulses) {
    game.clear_marks();
    for shield in shields { mark_live_cells(game, shield.x, shield.y, 2, "shield"); }
    for pulse in pulses { mark_live_cells(game, pulse.x - 1, pulse.y - 1, 3, "pulse"); }
}

private fn mark_live_cells(game, left, top, size, name) {
    for y in top..top + size {
        for x in left..left + size {
            game.set_cell(x, y, "alive");
            game.mark(x, y, name);
        }
    }
}
