// A neural network with two hidden neurons.
const W1 = [0.8, -0.85, 0.8, -0.2, 0.6, -0.85, 0.7, 0.3];
const W2 = [-0.3, 0.5, 0.1, 0.9, -0.6, 0.4, -0.2, 0.45];
const INPUTS = ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"];
fn states() { ["v0", "v1", "v2", "v3", "v4", "v5"] }
fn value(s) { parse_int(s.sub_string(1)) / 5.0 }
fn neuron(weights, around) {
    let x = 0.0;
    for i in 0..8 { x += weights[i] * value(around[INPUTS[i]]); }
    1.0 - exp(-x * x)
}
fn next_cell(cell, around) {
    let out = 0.7 * neuron(W1, around) + 0.5 * neuron(W2, around) + 0.1 * value(cell);
    "v" + min(5, (out * 6.0).floor().to_int())
}
