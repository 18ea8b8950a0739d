// The scores and endings of the three games.

const HACKING_POINTS = #{ virus: 10, data: 5, antivirus: -3 };
const DEFENSE_POINTS = #{ antivirus: 10, firewall: 5, virus: -3 };
const ENERGY_PENALTY = 1;       // a further loss of points for each virus in Network Defense
const CLASSIC_POINTS = #{ data: 1 };
const STABLE_BONUS = 2;         // for each data cell in a stable pattern

// A data cell counts as stable if it is there again after this many generations, twice over.
const LOOK_AHEAD = 12;
const CLASSIC_PAUSE = 10;       // generations between two counts of them

fn fields() { #{ stable_cells: 0, reason: "" } }

fn score(game) {
    switch game.level.game {
        "hacking" => points(game, HACKING_POINTS),
        "classic" => points(game, CLASSIC_POINTS) + STABLE_BONUS * game.stable_cells,
        _ => points(game, DEFENSE_POINTS) - ENERGY_PENALTY * game.count("virus"),
    }
}

private fn points(game, table) {
    let sum = 0;
    for state in table.keys() { sum += table[state] * game.count(state); }
    sum
}

// Both in percent.
fn virus_share(game) {
    100 * game.count("virus") / max(game.population, 1)
}

fn data_share(game) {
    if game.data_at_start == 0 { 100 } else { 100 * game.count("data") / game.data_at_start }
}

fn judge(game) {
    switch game.level.game {
        "hacking" => judge_hacking(game),
        "defense" => judge_defense(game),
        "duel" => judge_duel(game),
    }
}

private fn judge_hacking(game) {
    let viruses = game.count("virus");
    if viruses >= game.level.least_viruses && virus_share(game) >= game.level.share {
        finish(game, "won", "The network is yours.");
    } else if viruses == 0 && stock_of(game, "virus") == 0 {
        finish(game, "lost", "Your last virus is gone, and you have no more to place.");
    } else if game.generation >= game.level.time {
        finish(game, "lost", "Your time is up.");
    }
}

private fn judge_defense(game) {
    let more_will_come = !arrivals_to_come(game).is_empty() || opponent_has_moves(game);
    if data_share(game) < game.level.share {
        finish(game, "lost", "Too much data is gone.");
    } else if game.count("virus") == 0 && !more_will_come {
        finish(game, "won", "No virus is left, and the data is safe.");
    } else if game.energy <= 0 {
        finish(game, "lost", "Your energy has run out.");
    }
}

fn finish(game, outcome, reason) {
    pause(game);
    game.phase = "over";
    game.outcome = outcome;
    game.reason = reason;
    if outcome == "won" && game.level_number >= 0 { keep_best(game); }
}

// Classic never ends. It earns energy back, and keeps the best score.
fn keep_classic_score(game) {
    if game.generation % CLASSIC_PAUSE != 0 { return; }
    game.gain(1);
    game.stable_cells = count_stable_cells(game);
    keep_best(game);
}

fn count_stable_cells(game) {
    let future = game.copy();
    let stable = game.cells("data");
    for look in 0..2 {
        future.evolve(LOOK_AHEAD);
        stable.retain(|cell| future.cell(cell.x, cell.y) == "data");
    }
    stable.len()
}

// The best score of a level, or () if it has none yet.
fn best_score(game, title) {
    game.recall(`best in ${title}`, ())
}

private fn keep_best(game) {
    let best = best_score(game, game.level.title);
    if best == () || score(game) > best { game.remember(`best in ${game.level.title}`, score(game)); }
}
