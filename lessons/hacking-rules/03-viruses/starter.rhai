// Step 3: Viruses

// The next state of a "virus" cell.
fn next_virus(around) {
    // Write here: cases 1 and 2, each with return.

    // Change the next line, for case 3.
    "virus"
}
