// Schritt 7: Schilde

// Die Zelle oben links von jedem Schild, etwa
// [#{ x: 3, y: 1 }].
fn find_shields(game) {
    let shields = [];
    shields
}
