// Falling sand: grains fall and pile up on walls.
//
// Sand falls and piles up on walls. Counting is not enough
// for that, so this rule reads directions: `around.north`
// is the state of the cell above.
//
// A cell can only decide about itself, so a grain moves in
// two halves: the cell that it leaves becomes empty, and
// the cell that it reaches becomes sand. Both must see the
// same move, or grains would vanish or double. That is why
// every question below is asked from both sides.
//
// Try it: draw a floor of wall, and a cloud of sand above
// it.

fn states() {
    ["empty", "sand", "wall"]
}

fn next_cell(cell, around) {
    if cell == "sand" && grain_leaves(around) {
        "empty"
    } else if cell == "empty" && grain_arrives(around) {
        "sand"
    } else {
        cell
    }
}

fn grain_leaves(around) {
    falls("sand", around.south)
        || slides("sand", around.south, around.east,
                  around.south_east)
}

fn grain_arrives(around) {
    falls(around.north, "empty")
        || slides(around.north_west, around.west,
                  around.north, "empty")
}

fn falls(grain, below) {
    grain == "sand" && below == "empty"
}

// A grain that lies on other sand slides down to the right
// if the way is free. It never slides to the left: two
// grains could then aim for the same cell, and they are too
// far apart to see each other.
fn slides(grain, below, beside, goal) {
    grain == "sand" && below == "sand"
        && beside == "empty" && goal == "empty"
}
