// Caught by: A pulse has 3 marks, flat or upright
// Every pulse is marked as if it were flat.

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
            game.mark(p.x + i, p.y, "pulse");
        }
    }
}
