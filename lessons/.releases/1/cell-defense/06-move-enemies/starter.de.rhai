// Schritt 6: Bewegung

// Bewege den Gegner einen Schritt zum Kern hin.
fn move_enemy(enemy, core) {
}
