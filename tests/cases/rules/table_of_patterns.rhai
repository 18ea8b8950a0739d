// A Golly-style rule table: C,N,NE,E,SE,S,SW,W,NW -> C'. rotate4, * matches anything.
const TABLE = [
    "0,1,*,0,*,0,*,0,*,1", "0,2,2,*,*,*,*,*,0,3", "1,2,*,*,*,2,*,*,*,4",
    "1,*,3,*,*,*,*,*,*,2", "2,4,*,*,0,*,*,*,*,5", "2,0,0,0,*,*,*,*,*,0",
    "3,*,1,*,*,*,5,*,*,1", "3,3,*,3,*,*,*,*,*,0", "4,*,*,*,*,*,*,*,*,3",
    "5,5,*,*,*,*,*,*,*,0", "5,1,*,*,*,*,*,*,2,4",
];
fn states() { ["q0", "q1", "q2", "q3", "q4", "q5"] }
fn next_cell(cell, around) {
    let ring = [around.north, around.north_east, around.east, around.south_east, around.south, around.south_west, around.west, around.north_west];
    for line in TABLE {
        let f = line.split(",");
        if "q" + f[0] != cell { continue; }
        for turn in 0..4 {
            if ring.all(|s, i| f[i + 1] == "*" || "q" + f[i + 1] == s) { return "q" + f[9]; }
            let a = ring.shift();
            let b = ring.shift();
            ring += [a, b];
        }
    }
    cell
}
