// The Rookie builds a block and then pokes at its own cells, without looking ahead.
//
// A bot is this one function. `game` is a private copy of the board, and `facts.side` is "a" or
// "b". It gives up to three places to change. The functions of laws.rhai and tactics.rhai help:
// `try_move(game, side, move)` shows what a move would lead to.

fn choose(game, facts) {
    let mine = cells_at_home(game, facts.side);
    if mine.is_empty() { return block_move(game, facts.side, game.random(0, 12)); }
    move_near(game, facts.side, game.pick(mine))
}
