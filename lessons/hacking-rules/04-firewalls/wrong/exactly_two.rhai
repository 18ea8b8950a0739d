// Caught by: With two or three of them it holds
// It asks for exactly two firewalls.

fn next_firewall(around) {
    if around.total >= 4 { return "empty"; }
    if around.firewall == 2 { return "firewall"; }
    "empty"
}
