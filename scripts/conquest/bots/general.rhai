// The General tries many moves. It builds up, breaks up attackers, and strikes when it can.

const TRIES = 160;
const OPERATIONS_PER_TRY = 20_000;      // generous, so that the watchdog never stops it
const VICTORY = 100_000;

fn choose(game, facts) {
    let side = facts.side;
    let land = country_of(game, side);
    // Changing cells near intruders is how it defends.
    let intruders = game.cells(foe_of(side)).filter(|cell| lies_in(land, cell.x, cell.y));
    let targets = cells_at_home(game, side) + intruders;
    let best = block_move(game, side, 0);
    if targets.is_empty() { return best; }

    let best_worth = worth(try_move(game, side, best), side);
    for attempt in 0..TRIES {
        if best_worth >= VICTORY || operations_left() < OPERATIONS_PER_TRY { break; }
        let move = move_near(game, side, game.pick(targets));
        let its_worth = worth(try_move(game, side, move), side);
        if its_worth > best_worth {
            best = move;
            best_worth = its_worth;
        }
    }
    best
}

fn worth(future, side) {
    let foe = foe_of(side);
    if has_conquered(future, foe) { return -VICTORY; }
    if has_conquered(future, side) { return VICTORY; }
    // Cells at home are next turn's material.
    let material = cells_in(future, side, country_of(future, side));
    3 * cells_abroad(future, side) + min(material, 30) - 4 * cells_abroad(future, foe) - future.count(foe)
}
