// Welche Spalte ist das Spiegelbild von Spalte x?
fn mirror(x) {
    // Ändere die nächste Zeile: Bisher schiebt sie x
    // nur nach rechts.
    x + 5
}
