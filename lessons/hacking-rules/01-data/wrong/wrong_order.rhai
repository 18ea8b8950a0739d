// Caught by: Two viruses infect it
// The line about neighbours comes first, so two viruses keep the data alive.

fn next_data(around) {
    if around.total == 2 || around.total == 3 {
        return "data";
    }
    if around.virus >= 2 && around.firewall == 0 {
        return "virus";
    }
    "empty"
}
