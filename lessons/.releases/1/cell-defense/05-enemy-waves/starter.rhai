// Step 5: Enemies and waves

// The enemies of wave 1, 2, 3 and so on.
// While the list is empty, the game uses two stand-ins.
fn make_wave(game, number) {
    let enemies = [];
    enemies
}
