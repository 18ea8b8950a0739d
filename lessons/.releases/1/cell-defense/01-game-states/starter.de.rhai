// Schritt 1: Spielphasen

// Die Phase, in der ein neues Spiel beginnt.
fn first_phase() {
    "running"
}

// Was man in der Phase "start" sieht.
// Den Knopf "Spielen" fügt das Spiel hinzu.
fn show_start_screen(view) {
}

// Die Phase, die nach dieser Aktion kommt.
fn next_phase(phase, action) {
    phase
}

// Darf in dieser Phase eine Runde laufen?
fn can_play_round(phase) {
    phase != "over"
}
