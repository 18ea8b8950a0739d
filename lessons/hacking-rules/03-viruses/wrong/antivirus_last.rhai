// Caught by: One antivirus kills it
// The antivirus is asked about too late.

fn next_virus(around) {
    if around.total >= 1 && around.total <= 4 {
        return "virus";
    }
    if around.antivirus >= 1 { return "empty"; }
    "empty"
}
