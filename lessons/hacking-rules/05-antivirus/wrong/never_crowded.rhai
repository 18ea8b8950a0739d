// Caught by: A lonely or crowded antivirus fades
// Any number from two upwards keeps it.

fn next_antivirus(around) {
    if around.virus >= 3 { return "empty"; }
    if around.total >= 2 { return "antivirus"; }
    "empty"
}
