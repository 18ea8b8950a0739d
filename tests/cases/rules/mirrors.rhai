// The more symmetrical your neighbours are, the prettier the flower
fn states() { ["dirt", "weed", "daisy", "tulip", "rose", "orchid"] }
fn backwards(list) { list.reverse(); list }
fn spin(list, n) { list.extract(n) + list.extract(0, n) }
fn next_cell(cell, around) {
    let ring = [around["north"], around["north_east"], around["east"], around["south_east"], around["south"], around["south_west"], around["west"], around["north_west"]];
    if ring.all(|x| x == "dirt") { return "dirt"; }
    let best = 0;
    for axis in 0..4 {
        let r = spin(ring, axis);
        let pairs = r.extract(1..4).zip(backwards(r.extract(5..8)), |a, b| a == b && a != "dirt");
        best = max(best, pairs.filter(|same| same).len());
    }
    switch best {
        0 => if cell == "weed" || cell == "dirt" { "dirt" } else { "weed" },
        1 => if cell == "dirt" { "daisy" } else { cell },
        2 => "tulip",
        _ => if cell == "rose" { "orchid" } else { "rose" }
    }
}
