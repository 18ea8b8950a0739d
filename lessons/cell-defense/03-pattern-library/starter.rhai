// Step 3: Pattern library

// The patterns that the player can pick.
fn pattern_library() {
    #{
        // Write here: block, tub, boat and beehive,
        // with a comma after each.

    }
}
