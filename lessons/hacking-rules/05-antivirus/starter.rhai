// Step 5: Antivirus

// The next state of an "antivirus" cell.
fn next_antivirus(around) {
    // Write here: cases 1 and 2, each with return.

    // Change the next line, for case 3.
    "antivirus"
}
