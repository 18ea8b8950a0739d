// Step 2: Empty cells

// The next state of an "empty" cell.
fn next_empty(around) {
    "empty"
}
