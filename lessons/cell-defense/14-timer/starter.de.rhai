// Schritt 14: Timer

// Das läuft immer, wenn sich etwas geändert haben kann,
// etwa nach jedem Knopfdruck.
fn update_timer(game) {
    // Schreib hier: Soll der Timer laufen, starte ihn,
    // falls er noch nicht läuft. Sonst stoppe ihn.

}
