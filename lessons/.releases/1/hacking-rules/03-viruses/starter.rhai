// Step 3: Viruses

// The next state of a "virus" cell.
fn next_virus(around) {
    "virus"
}
