// Step 3: four patterns that never change. 1 is a live cell and 0 a dead one.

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
            [1, 0, 0, 1],
            [0, 1, 1, 0],
        ],
    }
}
