// Step 3: Pattern library

// The patterns that the player can pick, each under its
// name.
fn pattern_library() {
    #{
        // block: ...,
    }
}
