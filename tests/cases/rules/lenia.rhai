// Lenia has no business being this small, but it does make blobs.
const MU = 0.33; const SIGMA = 0.12; const DT = 0.3;
const LEVELS = ["clear", "trace", "thin", "half", "thick", "full"];
const KERNEL = [["north", 0.15], ["east", 0.15], ["south", 0.15], ["west", 0.15],
    ["north_east", 0.1], ["south_east", 0.1], ["south_west", 0.1], ["north_west", 0.1]];
fn states() { LEVELS }
fn mass(s) { LEVELS.index_of(s) / 5.0 }
fn growth(u) { 2.0 * exp(-((u - MU) ** 2) / (2.0 * SIGMA ** 2)) - 1.0 }
fn clamp(x, lo, hi) { if x < lo { lo } else if x > hi { hi } else { x } }
fn next_cell(cell, around) {
    let u = KERNEL.reduce(|sum, k| sum + k[1] * mass(around[k[0]]), 0.0);
    let a = clamp(mass(cell) + DT * growth(u), 0.0, 1.0);
    LEVELS[(a * 5.0 + 0.5).floor().to_int()]
}
