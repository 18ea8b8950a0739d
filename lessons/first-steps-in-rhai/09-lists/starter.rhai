// Each of the heights, but 1 larger.
fn taller(heights) {
    // The new list is empty at first.
    let grown = [];
    // Write here: a loop that pushes onto grown.

    grown
}
