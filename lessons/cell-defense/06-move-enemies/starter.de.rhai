// Schritt 6: Bewegung

// Bewege den Gegner einen Schritt zum Kern hin.
fn move_enemy(enemy, core) {
    // Schreib hier: Vier Fälle. Der Gegner ist links
    // vom Kern, rechts davon, darüber oder darunter.

}
