// Welche Farbe hat die Zeile y?
fn colour_of_row(y) {
    if y < 3 {
        return "blue";
    }
    // Schreib hier: ein if für Zeile 3.

    "green"
}
