// Take the bugs in row y out of game.bugs.
fn sweep_row(game, y) {
    let staying = [];
    for bug in game.bugs {
        if bug.y != y {
            staying.push(bug);
        }
    }
    game.bugs = staying;
}
