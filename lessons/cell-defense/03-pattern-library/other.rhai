// Builds the object piece by piece, with a turned boat and an upright beehive.

fn pattern_library() {
    let library = #{};
    library["block"] = [[0, 0, 0], [0, 1, 1], [0, 1, 1]];
    library["tub"] = [[0, 1, 0], [1, 0, 1], [0, 1, 0]];
    library["boat"] = [[0, 1, 0], [1, 0, 1], [0, 1, 1]];
    library["beehive"] = [[0, 1, 0], [1, 0, 1], [1, 0, 1], [0, 1, 0]];
    library
}
