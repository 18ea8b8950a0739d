// Which column is the mirror image of column x?
fn mirror(x) {
    10 - x
}
