// Attacker against defender on one machine. Player 1 attacks, player 2 answers, and then a
// round of generations runs.

const ROUND_LENGTH = 12;        // generations
const VIRUSES_PER_ROUND = 2;
const ENERGY_PER_ROUND = 9;

fn pass_the_move(game) {
    if game.phase != "paused" { return; }
    if game.next_player() { pick_first_tool(game); } else { run(game); }
}

fn end_duel_round_if_due(game) {
    if game.generation % ROUND_LENGTH != 0 { return; }
    pause(game);
    game.stock.virus += VIRUSES_PER_ROUND;
    game.gain(ENERGY_PER_ROUND);
    pick_first_tool(game);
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
