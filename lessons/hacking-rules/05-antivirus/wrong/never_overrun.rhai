// Caught by: Three viruses overrun it
// The two lines are in the wrong order.

fn next_antivirus(around) {
    if around.total == 2 || around.total == 3 {
        return "antivirus";
    }
    if around.virus >= 3 { return "empty"; }
    "empty"
}
