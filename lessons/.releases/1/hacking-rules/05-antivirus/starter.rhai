// Step 5: Antivirus

// The next state of an "antivirus" cell.
fn next_antivirus(around) {
    "antivirus"
}
