// Caught by: All four are there, as rows of 0 and 1
// The zeros at the end of a row are left out.

fn pattern_library() {
    #{
        block: [
            [1, 1],
            [1, 1],
        ],
        tub: [
            [0, 1],
            [1, 0, 1],
            [0, 1],
        ],
        boat: [
            [1, 1, 0],
            [1, 0, 1],
            [0, 1],
        ],
        beehive: [
            [0, 1, 1, 0],
            [1, 0, 0, 1],
            [0, 1, 1, 0],
        ],
    }
}
