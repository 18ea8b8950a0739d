// Caught by: A lone or crowded virus dies
// With "or", every number fits.

fn next_virus(around) {
    if around.antivirus >= 1 { return "empty"; }
    if around.total >= 1 || around.total <= 4 {
        return "virus";
    }
    "empty"
}
