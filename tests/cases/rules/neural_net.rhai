// A 9-3-1 neural net with fixed weights. No biases, so nothing comes from nothing.
const HIDDEN = [
    [0.5, 1.0, 0.5, 1.0, -2.0, 1.0, 0.5, 1.0, 0.5],
    [-0.7, 0.0, 0.7, -1.0, 0.3, 1.0, -0.7, 0.0, 0.7],
    [0.6, 0.6, 0.6, 0.6, 0.9, 0.6, 0.6, 0.6, 0.6]
];
const OUT = [1.4, 0.5, -0.9];
fn states() { ["n0", "n1", "n2", "n3", "n4", "n5"] }
fn dot(a, b) { a.zip(b, |x, y| x * y).reduce(|s, v| s + v, 0.0) }
fn activation(name) { parse_float(name[1..]) / 5.0 }
fn next_cell(cell, around) {
    let input = [around.north_west, around.north, around.north_east, around.west, cell, around.east, around.south_west, around.south, around.south_east].map(Fn("activation"));
    let hidden = HIDDEN.map(|w| tanh(dot(w, input)));
    let y = abs(dot(OUT, hidden));
    "n" + min(5, (y * 5.0).round().to_int())
}
