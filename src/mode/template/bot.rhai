// The result is the bot's move.
fn choose(game, facts) {
    []
}
