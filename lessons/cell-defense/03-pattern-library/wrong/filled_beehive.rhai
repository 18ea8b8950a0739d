// Caught by: No pattern changes
// The beehive is filled in, so its cells die of crowding.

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
            [0, 1, 0],
        ],
        beehive: [
            [0, 1, 1, 0],
            [1, 1, 1, 1],
            [0, 1, 1, 0],
        ],
    }
}
