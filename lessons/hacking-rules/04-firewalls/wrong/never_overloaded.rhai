// Caught by: Four neighbours overload it
// The two lines are in the wrong order.

fn next_firewall(around) {
    if around.firewall >= 2 { return "firewall"; }
    if around.total >= 4 { return "empty"; }
    "empty"
}
