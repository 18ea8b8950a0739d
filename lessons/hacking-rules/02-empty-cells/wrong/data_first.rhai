// Caught by: Viruses come before data
// The two lines are in the wrong order.

fn next_empty(around) {
    let guards = around.firewall + around.antivirus;
    if around.data == 3 { return "data"; }
    if around.virus >= 2 && guards == 0 {
        return "virus";
    }
    "empty"
}
