// Caught by: Exactly three data make new data
// Any three neighbours make data.

fn next_empty(around) {
    let guards = around.firewall + around.antivirus;
    if around.virus >= 2 && guards == 0 {
        return "virus";
    }
    if around.total == 3 { return "data"; }
    "empty"
}
