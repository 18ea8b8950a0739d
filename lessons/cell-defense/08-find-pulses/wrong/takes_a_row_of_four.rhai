// Caught by: A row of four is no pulse
// The cells beyond the two ends of the line are not looked at.

fn find_pulses(game) {
    let pulses = [];
    for cell in game.cells("alive") {
        let flat = game.count("alive", cell.x - 1, cell.y, 3, 1) == 3;
        let upright = game.count("alive", cell.x, cell.y - 1, 1, 3) == 3;
        let alone = game.count("alive", cell.x - 1, cell.y - 1, 3, 3) == 3;
        if (flat || upright) && alone { pulses.push(cell); }
    }
    pulses
}
