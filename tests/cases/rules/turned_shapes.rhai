// A table of shapes, clockwise from north, tried in four rotations and mirrored.
// # is alive, . is anything else, ? is don't care.
const BIRTH = ["##.#....", "#.#.#...", "###.....", ".#.#.#.."];
const STAY = ["##?.....", "#.#?....", "#...#?..", ".#.#?..."];
fn states() { ["dead", "alive", "fade1", "fade2", "fade3", "fade4"] }
fn fits(shape, ring, turn, way) {
    for i in 0..8 {
        let want = shape[i];
        if want == '?' { continue; }
        if (ring[(8 + turn + way * i) % 8] == "alive") != (want == '#') { return false; }
    }
    true
}
fn any_fits(shapes, ring) {
    for shape in shapes {
        for turn in [0, 2, 4, 6] {
            if fits(shape, ring, turn, 1) || fits(shape, ring, turn, -1) { return true; }
        }
    }
    false
}
fn next_cell(cell, around) {
    let ring = [around.north, around.north_east, around.east, around.south_east, around.south, around.south_west, around.west, around.north_west];
    switch cell {
        "dead" => if any_fits(BIRTH, ring) { "alive" } else { "dead" },
        "alive" => if any_fits(STAY, ring) { "alive" } else { "fade1" },
        "fade1" => "fade2",
        "fade2" => "fade3",
        "fade3" => "fade4",
        _ => "dead"
    }
}
