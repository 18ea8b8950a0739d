// Step 9: Defence cells
// `shields` and `pulses` are lists such as
// [#{ x: 3, y: 1 }].

// Mark the cells of all towers, and no others.
fn mark_towers(game, shields, pulses) {
}
