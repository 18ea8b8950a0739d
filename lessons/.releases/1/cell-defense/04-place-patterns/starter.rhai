// Step 4: Placing patterns
// `rows` is a pattern such as
// [[0, 1, 0], [1, 0, 1], [0, 1, 0]].

// Why can the pattern not go here? Give "" if it can.
fn placing_problem(game, rows, x, y) {
    "Placing patterns comes in step 4."
}

// Build the pattern, but only if there is no problem.
fn place_pattern(game, rows, x, y) {
}
