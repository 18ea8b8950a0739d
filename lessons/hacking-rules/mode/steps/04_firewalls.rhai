// Step 4: Firewalls

// The next state of a "firewall" cell.
fn next_firewall(around) {
    if around.total >= 4 { return "empty"; }
    if around.firewall >= 2 { return "firewall"; }
    "empty"
}
