// Attacker against defender, on one machine or across the class. Player 1 attacks, player 2
// answers, and then a round of generations runs.

const ROUND_LENGTH = 12;        // generations
const VIRUSES_PER_ROUND = 2;
const ENERGY_PER_ROUND = 9;

fn fields() { #{ across_class: false } }

fn on_match(game, variant) {
    let number = game.levels.index_of(|level| level.get("game") == "duel");
    start_level(game, game.levels[number], number);
    game.across_class = true;
    game.phase = "paused";
    // Each seat has its own tool.
    for seat in [1, 2] {
        game.seat = seat;
        pick_first_tool(game);
    }
}

// The player at this screen. On one machine, and for a spectator, it is the one whose move it is.
fn player_here(game) {
    if game.seat > 0 { game.seat } else { game.player }
}

fn has_the_move(game) {
    game.phase == "paused" && player_here(game) == game.player
}

fn pass_the_move(game) {
    if !has_the_move(game) { return; }
    if game.next_player() { hand_over(game); } else { run(game); }
}

// On one machine, the two players share a tool.
private fn hand_over(game) {
    if !game.across_class { pick_first_tool(game); }
}

fn end_duel_round_if_due(game) {
    if game.generation % ROUND_LENGTH != 0 { return; }
    pause(game);
    game.stock.virus += VIRUSES_PER_ROUND;
    game.gain(ENERGY_PER_ROUND);
    hand_over(game);
}

fn judge_duel(game) {
    if data_share(game) < game.level.share {
        game.winner = 1;
        finish(game, "attacker won", "Too much data is gone.");
    } else if game.generation >= game.level.time {
        game.winner = 2;
        finish(game, "defender won", "The data has outlasted the attack.");
    }
}
