// Caught by: A pulse has 3 marks, flat or upright
// The marks are cleared for each tower, so only the last one glows.

fn mark_towers(game, shields, pulses) {
    for shield in shields { mark_live_cells(game, shield.x, shield.y, 2, "shield"); }
    for pulse in pulses { mark_live_cells(game, pulse.x - 1, pulse.y - 1, 3, "pulse"); }
}

private fn mark_live_cells(game, left, top, size, name) {
    game.clear_marks();
    for y in top..top + size {
        for x in left..left + size {
            if game.is_alive(x, y) { game.mark(x, y, name); }
        }
    }
}
