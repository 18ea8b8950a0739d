// Test: glue the neighbourhood into a word, then search it.
fn states() { ["o", "a", "b", "c", "d", "e"] }
fn next_cell(cell, around) {
    let word = `${around.north}${around.north_east}${around.east}${around.south_east}${around.south}${around.south_west}${around.west}${around.north_west}`;
    if word == "oooooooo" { return "o"; }
    let twice = word + word;
    if twice.contains("abc") { return "d"; }
    if twice.contains("ed") { return "a"; }
    if twice.contains(cell + cell) { return cell; }
    word.replace("o", "");
    word.sub_string(word.len() / 2, 1)
}
