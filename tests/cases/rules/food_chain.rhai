const ANIMALS = [
    #{ name: "plankton", eats: "water", needs: 1 },
    #{ name: "shrimp", eats: "plankton", needs: 1 },
    #{ name: "herring", eats: "shrimp", needs: 1 },
    #{ name: "seal", eats: "herring", needs: 2 },
    #{ name: "orca", eats: "seal", needs: 1 },
];
fn states() { ["water"] + ANIMALS.map(|a| a.name) }
fn how_many(what) {
    let n = 0;
    for x in this { if x == what { n += 1; } }
    n
}
fn next_cell(cell, around) {
    // the current comes from the north, so those three count twice
    let upstream = [around.north_west, around.north, around.north_east];
    let near = upstream + upstream + [around.west, around.east, around.south_west, around.south, around.south_east];
    let hunter = ANIMALS.find(|a| a.eats == cell);
    if hunter != () && near.how_many(hunter.name) >= 2 { return hunter.name; }
    let me = ANIMALS.find(|a| a.name == cell);
    if me != () && near.how_many(me.eats) < me.needs { return "water"; }
    cell
}
