// Which colour has row y?
fn colour_of_row(y) {
    if y < 3 {
        return "blue";
    }
    // Write here: an if for row 3.

    "green"
}
