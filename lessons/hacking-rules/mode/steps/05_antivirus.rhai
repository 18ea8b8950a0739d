// Step 5: Antivirus

// The next state of an "antivirus" cell.
fn next_antivirus(around) {
    if around.virus >= 3 { return "empty"; }
    if around.total == 2 || around.total == 3 {
        return "antivirus";
    }
    "empty"
}
