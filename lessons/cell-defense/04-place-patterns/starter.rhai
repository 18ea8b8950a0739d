// Step 4: Placing patterns

// Why can the pattern not go here? Give "" if it can.
fn placing_problem(game, rows, x, y) {
    let cells = cells_of(rows, x, y);
    for cell in cells {
        if !game.is_inside(cell.x, cell.y) {
            return "It sticks out over the edge.";
        }
        // (1) Write here: three more reasons.

    }
    let cost = cells.len() * CELL_COST;
    // (2) Write here: the test of the cost.

    // Then change the next line to "".
    "Placing patterns comes in step 4."
}

// The player has clicked with this pattern.
fn place_pattern(game, rows, x, y) {
    if placing_problem(game, rows, x, y) == "" {
        for cell in cells_of(rows, x, y) {
            // (3) Write here: build this cell.

        }
    }
}

// Finished: lists where the 1s of a pattern land, if
// its top left corner is at (x, y). The 0s do not
// matter.
fn cells_of(rows, x, y) {
    let cells = [];
    let dy = 0;
    for row in rows {
        let dx = 0;
        for number in row {
            if number == 1 {
                cells.push(#{ x: x + dx, y: y + dy });
            }
            dx += 1;
        }
        dy += 1;
    }
    cells
}
