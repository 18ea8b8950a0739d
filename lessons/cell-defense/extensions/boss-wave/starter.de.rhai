// Erweiterung: Deine Bosswelle

// Die Gegner einer Bosswelle, oder [] für eine normale
// Welle.
fn make_boss_wave(game, number) {
    []
}
