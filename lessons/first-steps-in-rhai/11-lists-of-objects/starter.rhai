// Take the bugs in row y out of game.bugs.
fn sweep_row(game, y) {
    let staying = [];
    // Write here: a loop over game.bugs. Push each bug
    // that is not in row y onto staying.

    game.bugs = staying;
}
