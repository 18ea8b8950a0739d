// Which column is the mirror image of column x?
fn mirror(x) {
    // Change the next line: so far, it only moves x
    // to the right.
    x + 5
}
