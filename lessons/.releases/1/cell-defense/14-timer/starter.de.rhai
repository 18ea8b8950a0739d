// Schritt 14: Timer

// Starte oder stoppe den Timer "round", sodass er zum
// Spiel passt.
fn update_timer(game) {
}
