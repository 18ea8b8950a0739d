// Names each cell, and asks which way a pulse lies.

fn mark_towers(game, shields, pulses) {
    game.clear_marks();
    for s in shields {
        game.mark(s.x, s.y, "shield");
        game.mark(s.x + 1, s.y, "shield");
        game.mark(s.x, s.y + 1, "shield");
        game.mark(s.x + 1, s.y + 1, "shield");
    }
    for p in pulses {
        for i in -1..=1 {
            if game.is_alive(p.x - 1, p.y) {
                game.mark(p.x + i, p.y, "pulse");
            } else {
                game.mark(p.x, p.y + i, "pulse");
            }
        }
    }
}
