// Caught by: One to four neighbours keep it
// With > and <, 1 and 4 are left out.

fn next_virus(around) {
    if around.antivirus >= 1 { return "empty"; }
    if around.total > 1 && around.total < 4 {
        return "virus";
    }
    "empty"
}
