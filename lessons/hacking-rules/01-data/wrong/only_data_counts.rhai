// Caught by: Two or three neighbours of any kind keep it
// It counts data neighbours instead of all of them.

fn next_data(around) {
    if around.virus >= 2 && around.firewall == 0 {
        return "virus";
    }
    if around.data == 2 || around.data == 3 {
        return "data";
    }
    "empty"
}
