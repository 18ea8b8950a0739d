// Step 2: Empty cells

// The next state of an "empty" cell.
fn next_empty(around) {
    let guards = around.firewall + around.antivirus;
    if around.virus >= 2 && guards == 0 {
        return "virus";
    }
    if around.data == 3 { return "data"; }
    "empty"
}
