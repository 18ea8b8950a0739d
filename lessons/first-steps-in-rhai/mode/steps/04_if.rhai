// Which colour has row y?
fn colour_of_row(y) {
    if y < 3 {
        return "blue";
    }
    if y == 3 {
        return "yellow";
    }
    "green"
}
