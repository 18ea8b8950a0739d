// Step 3: Viruses

// The next state of a "virus" cell.
fn next_virus(around) {
    if around.antivirus >= 1 { return "empty"; }
    if around.total >= 1 && around.total <= 4 {
        return "virus";
    }
    "empty"
}
