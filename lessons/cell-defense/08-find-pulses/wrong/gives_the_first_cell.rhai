// Caught by: A flat pulse is found
// It gives the first cell of the line instead of the middle one.

fn find_pulses(game) {
    let pulses = [];
    for cell in game.cells("alive") {
        let lies = is_lone_line(game, cell.x, cell.y, 3, 1);
        if lies || is_lone_line(game, cell.x, cell.y, 1, 3) { pulses.push(cell); }
    }
    pulses
}

private fn is_lone_line(game, x, y, width, height) {
    game.count("alive", x, y, width, height) == 3
        && game.count("alive", x - 1, y - 1, width + 2, height + 2) == 3
}
