// Step 8: Pulses

// The middle cell of every pulse, such as
// [#{ x: 4, y: 2 }].
fn find_pulses(game) {
    let pulses = [];
    pulses
}
