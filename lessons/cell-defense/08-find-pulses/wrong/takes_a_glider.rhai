// Caught by: Part of a glider is no pulse
// Only the two ends of the line are looked at, and not the cells along its sides.

fn find_pulses(game) {
    let pulses = [];
    for cell in game.cells("alive") {
        let lies = is_lone_line(game, cell.x - 1, cell.y, 3, 1);
        if lies || is_lone_line(game, cell.x, cell.y - 1, 1, 3) { pulses.push(cell); }
    }
    pulses
}

private fn is_lone_line(game, x, y, width, height) {
    game.count("alive", x, y, width, height) == 3
        && game.count("alive", x - width / 3, y - height / 3, 2 * width - 1, 2 * height - 1) == 3
}
