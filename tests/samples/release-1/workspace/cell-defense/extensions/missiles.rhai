// Extension: Gliders as missiles

// What does a glider do?
// "" means that there are no missiles.
fn missile_note() {
    ""
}

// The glider has x and y (its middle), range and
// damage.
// Give true if it explodes.
fn explode(game, glider) {
    false
}
