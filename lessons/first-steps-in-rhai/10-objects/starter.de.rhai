// Fertig: ein neuer Käfer. Das Feld x bekommt den Wert
// der Variablen x.
fn make_bug(x, y) {
    #{ x: x, y: y, hp: 5 }
}

// Eine Zelle nach rechts, das kostet 1 hp.
fn crawl(bug) {
    // Schreib hier: Ändere zwei Felder von bug.

}
