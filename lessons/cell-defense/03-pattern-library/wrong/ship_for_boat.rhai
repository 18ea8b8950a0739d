// Caught by: The boat has its shape
// The boat has two filled corners, which is stable but another pattern.

fn pattern_library() {
    #{
        block: [
            [1, 1],
            [1, 1],
        ],
        tub: [
            [0, 1, 0],
            [1, 0, 1],
            [0, 1, 0],
        ],
        boat: [
            [1, 1, 0],
            [1, 0, 1],
            [0, 1, 1],
        ],
        beehive: [
            [0, 1, 1, 0],
            [1, 0, 0, 1],
            [0, 1, 1, 0],
        ],
    }
}
