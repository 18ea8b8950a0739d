// Day & Night: live and dead cells behave alike.
//
// This rule treats light and dark alike: a hole in a sea of
// live cells behaves just as the same shape does on an
// empty board. A random fill slowly sorts itself into
// continents and oceans.
//
// Try it: take the 8 out of SURVIVAL, so that the middle of
// a continent can no longer rest.

// The numbers of live neighbours with which a cell is born,
// and with which it survives.
const BIRTH = [3, 6, 7, 8];
const SURVIVAL = [3, 4, 6, 7, 8];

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
