// Caught by: A firewall protects it
// The firewall is not looked at.

fn next_data(around) {
    if around.virus >= 2 { return "virus"; }
    if around.total == 2 || around.total == 3 {
        return "data";
    }
    "empty"
}
