// The Scout tries a few moves, and takes the one that gets the most cells abroad.

const TRIES = 12;

fn choose(game, facts) {
    let side = facts.side;
    let mine = cells_at_home(game, side);
    let best = block_move(game, side, game.random(0, 4));
    if mine.is_empty() { return best; }

    let best_worth = worth(try_move(game, side, best), side);
    for attempt in 0..TRIES {
        let move = move_near(game, side, game.pick(mine));
        let its_worth = worth(try_move(game, side, move), side);
        if its_worth > best_worth {
            best = move;
            best_worth = its_worth;
        }
    }
    best
}

fn worth(future, side) {
    if has_conquered(future, foe_of(side)) { return -1000; }
    if has_conquered(future, side) { return 1000; }
    cells_abroad(future, side)
}
