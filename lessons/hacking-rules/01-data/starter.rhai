// Step 1: Data

// The next state of a "data" cell.
fn next_data(around) {
    // Write here: cases 1 and 2, each with return.

    // Change the next line, for case 3.
    "data"
}
