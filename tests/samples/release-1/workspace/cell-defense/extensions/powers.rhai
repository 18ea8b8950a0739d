// Extension: Pattern powers

// What does a "tub", a "boat" or a "beehive" do?
// "" means that it has no power.
fn power_note(kind) {
    ""
}

// The tower has kind, x, y and range.
fn use_power(game, tower) {
}
