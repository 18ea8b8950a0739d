// Brian's Brain: cells fire and rest, and everything flies.
//
// Cells behave a little like nerve cells: one fires when
// two of its neighbours fire, and then it has to rest. The
// resting cells block the way back, so nearly everything
// flies forwards.
//
// Try it: add a state "resting" between "dying" and "dead"
// for a longer rest.

const NEIGHBOURS_TO_FIRE = 2;

// A rule can have more than two states.
fn states() {
    ["dead", "alive", "dying"]
}

fn next_cell(cell, around) {
    if cell == "alive" {
        "dying"
    } else if cell == "dying" {
        "dead"
    } else if around.alive == NEIGHBOURS_TO_FIRE {
        "alive"
    } else {
        "dead"
    }
}
