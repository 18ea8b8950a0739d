// Caught by: It needs two firewalls beside it
// Any two neighbours hold it up.

fn next_firewall(around) {
    if around.total >= 4 { return "empty"; }
    if around.total >= 2 { return "firewall"; }
    "empty"
}
