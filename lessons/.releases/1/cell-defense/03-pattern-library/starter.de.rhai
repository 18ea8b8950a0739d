// Schritt 3: Mustersammlung

// Die Muster, die man wählen kann, jedes unter seinem
// Namen.
fn pattern_library() {
    #{
        // block: ...,
    }
}
