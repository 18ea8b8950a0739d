// Caught by: Two or three neighbours keep it
// Two viruses already overrun it.

fn next_antivirus(around) {
    if around.virus >= 2 { return "empty"; }
    if around.total == 2 || around.total == 3 {
        return "antivirus";
    }
    "empty"
}
