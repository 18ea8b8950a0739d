// Step 4: Firewalls

// The next state of a "firewall" cell.
fn next_firewall(around) {
    // Write here: cases 1 and 2, each with return.

    // Change the next line, for case 3.
    "firewall"
}
