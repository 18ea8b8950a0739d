// Step 4: Firewalls

// The next state of a "firewall" cell.
fn next_firewall(around) {
    "firewall"
}
