// HighLife: Life with a shape that copies itself.
//
// Conway's Life with one change: six live neighbours also
// give birth. Most small patterns behave as before, but
// this rule has a replicator, a shape that builds copies of
// itself.
//
// Try it: take the 6 out of the list and watch a replicator
// fall apart.

// The numbers of live neighbours with which a cell is born,
// and with which it survives.
const BIRTH = [3, 6];
const SURVIVAL = [2, 3];

fn states() {
    ["dead", "alive"]
}

fn next_cell(cell, around) {
    let good = if cell == "alive" {
        SURVIVAL
    } else {
        BIRTH
    };
    if around.alive in good { "alive" } else { "dead" }
}
