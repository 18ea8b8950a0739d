// Caught by: Either guard stops them
// With "or", only a firewall and an antivirus together stop the spread.

fn next_empty(around) {
    if around.virus >= 2 && (around.firewall == 0 || around.antivirus == 0) {
        return "virus";
    }
    if around.data == 3 { return "data"; }
    "empty"
}
