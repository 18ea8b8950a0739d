// Seeds: no cell survives, and still it explodes.
//
// No cell ever survives, but two live neighbours are enough
// for a birth. Births are so easy that nearly every pattern
// explodes, although each cell lives for only one
// generation.
//
// Try it: draw two cells side by side, then add a third
// nearby.

const NEIGHBOURS_TO_BE_BORN = 2;

fn states() {
    ["dead", "alive"]
}

fn next_cell(cell, around) {
    let is_born = around.alive == NEIGHBOURS_TO_BE_BORN;
    if cell == "dead" && is_born { "alive" } else { "dead" }
}
