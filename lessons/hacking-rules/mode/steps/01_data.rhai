// Step 1: Data

// The next state of a "data" cell.
fn next_data(around) {
    if around.virus >= 2 && around.firewall == 0 {
        return "virus";
    }
    if around.total == 2 || around.total == 3 {
        return "data";
    }
    "empty"
}
