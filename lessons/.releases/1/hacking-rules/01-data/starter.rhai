// Step 1: Data

// The next state of a "data" cell.
fn next_data(around) {
    "data"
}
