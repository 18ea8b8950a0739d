// Step 7: Shields

// The top left cell of every shield, such as
// [#{ x: 3, y: 1 }].
fn find_shields(game) {
    let shields = [];
    shields
}
