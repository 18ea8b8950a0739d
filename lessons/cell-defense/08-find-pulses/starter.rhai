// Step 8: Pulses

// Is this rectangle a pulse? (x, y) is its top left
// cell. It is 3 by 1, or 1 by 3.
fn is_pulse(game, x, y, width, height) {
    // (1) Replace the next line with two counts and a
    // test.
    false
}

// The middle cell of every pulse.
fn find_pulses(game) {
    let pulses = [];
    for cell in game.cells("alive") {
        let x = cell.x;
        let y = cell.y;
        // A flat line begins left of its middle. It is
        // 3 wide and 1 high.
        if is_pulse(game, x - 1, y, 3, 1) {
            pulses.push(cell);
        }
        // (2) Write here: the same for an upright line.

    }
    pulses
}
