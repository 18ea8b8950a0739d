// Step 2: Empty cells

// The next state of an "empty" cell.
fn next_empty(around) {
    // Write here: cases 1 and 2, each with return.

    // The last line is for case 3.
    "empty"
}
