// Schritt 1: Spielphasen

// Die Phase, die nach dieser Aktion kommt.
fn next_phase(phase, action) {
    if phase == "start" && action == "play" {
        return "setup";
    }
    if phase == "setup" && action == "launch" {
        return "running";
    }
    // (1) Schreib hier: Die anderen zwei Zeilen der
    // Tabelle.

    phase
}

// Darf in dieser Phase eine Runde laufen?
fn can_play_round(phase) {
    // (2) Ändere die nächste Zeile.
    phase != "over"
}

// Die Phase, in der ein neues Spiel beginnt.
fn first_phase() {
    // (3) Ändere die nächste Zeile.
    "running"
}

// Der Startbildschirm. Den Knopf "Spielen" fügt das
// Spiel hinzu.
fn show_start_screen(view) {
    // (4) Schreib hier: Deine Begrüßung.

}
