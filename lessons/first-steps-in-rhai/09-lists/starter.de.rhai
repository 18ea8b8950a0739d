// Jede der Höhen, aber um 1 größer.
fn taller(heights) {
    // Die neue Liste ist zuerst leer.
    let grown = [];
    // Schreib hier: eine Schleife, die mit push an
    // grown anhängt.

    grown
}
