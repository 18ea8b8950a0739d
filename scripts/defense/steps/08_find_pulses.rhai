// Step 8: a pulse is a line of three cells that stands alone.

fn find_pulses(game) {
    let pulses = [];
    for cell in game.cells("alive") {
        // A pulse turns in every round. Only its middle cell stays.
        let lies = is_lone_line(game, cell.x - 1, cell.y, 3, 1);
        if lies || is_lone_line(game, cell.x, cell.y - 1, 1, 3) { pulses.push(cell); }
    }
    pulses
}

private fn is_lone_line(game, x, y, width, height) {
    game.count("alive", x, y, width, height) == 3
        && game.count("alive", x - 1, y - 1, width + 2, height + 2) == 3
}
