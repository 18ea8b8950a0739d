// Wireworld: electrons run along wires.
//
// Electrons run along the wires that you draw. Each has a
// head and a tail, and the tail keeps it from turning back.
// Three heads at once block a wire, and that is enough to
// build diodes, logic gates and whole computers.
//
// Try it: draw a ring of wire, then put a head on it with a
// tail just behind.

const MOST_HEADS_THAT_PASS = 2;

fn states() {
    ["empty", "head", "tail", "wire"]
}

// `switch` picks the line that starts with the cell's
// state.
fn next_cell(cell, around) {
    switch cell {
        "empty" => "empty",
        "head" => "tail",
        "tail" => "wire",
        "wire" => next_wire(around.head),
    }
}

fn next_wire(heads) {
    if heads >= 1 && heads <= MOST_HEADS_THAT_PASS {
        "head"
    } else {
        "wire"
    }
}
