// Caught by: An upright pulse is found
// Only flat lines are found, so a pulse is lost in every second round.

fn find_pulses(game) {
    let pulses = [];
    for cell in game.cells("alive") {
        let lies = is_lone_line(game, cell.x - 1, cell.y, 3, 1);
        if lies { pulses.push(cell); }
    }
    pulses
}

private fn is_lone_line(game, x, y, width, height) {
    game.count("alive", x, y, width, height) == 3
        && game.count("alive", x - 1, y - 1, width + 2, height + 2) == 3
}
