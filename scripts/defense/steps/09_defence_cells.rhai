// Step 9: marks make the towers glow. They lie over the cells and change nothing in Life.

fn mark_towers(game, shields, pulses) {
    // A tower may have been destroyed since the last scan.
    game.clear_marks();
    for shield in shields { mark_live_cells(game, shield.x, shield.y, 2, "shield"); }
    for pulse in pulses { mark_live_cells(game, pulse.x - 1, pulse.y - 1, 3, "pulse"); }
}

// A tower stands alone, so every live cell in its square belongs to it.
private fn mark_live_cells(game, left, top, size, name) {
    for y in top..top + size {
        for x in left..left + size {
            if game.is_alive(x, y) { game.mark(x, y, name); }
        }
    }
}
