// Each of the heights, but 1 larger.
fn taller(heights) {
    let grown = [];
    for height in heights {
        grown.push(height + 1);
    }
    grown
}
