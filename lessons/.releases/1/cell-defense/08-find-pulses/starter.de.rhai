// Schritt 8: Pulse

// Die mittlere Zelle von jedem Puls, etwa
// [#{ x: 4, y: 2 }].
fn find_pulses(game) {
    let pulses = [];
    pulses
}
