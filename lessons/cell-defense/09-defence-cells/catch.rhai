fn mark_towers(game, shields, pulses) {
    game.clear_marks();
    for shield in shields { mark_around(game, shield, "shield"); }
    for pulse in pulses { mark_around(game, pulse, "pulse"); }
}

private fn mark_around(game, tower, name) {
    for y in tower.y - 1..=tower.y + 2 {
        for x in tower.x - 1..=tower.x + 2 {
            if game.is_alive(x, y) { game.mark(x, y, name); }
        }
    }
}
