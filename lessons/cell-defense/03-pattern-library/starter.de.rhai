// Schritt 3: Mustersammlung

// Die Muster, die man wählen kann.
fn pattern_library() {
    #{
        // Schreib hier: block, tub, boat und beehive,
        // mit einem Komma nach jedem.

    }
}
