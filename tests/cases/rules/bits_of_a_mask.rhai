// Life with a twist, done with bit masks: three in a row along the ring make a scar.
fn states() { ["dead", "alive", "scar"] }
fn next_cell(cell, around) {
    let mask = 0;
    for (d, i) in ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"] {
        if around[d] == "alive" { mask |= 1 << i; }
    }
    let bits = 0;
    let m = mask;
    while m != 0 { m &= m - 1; bits += 1; }
    if cell == "scar" { return if bits > 1 { "scar" } else { "dead" }; }
    if mask in [0x0e, 0x38, 0xe0, 0x83] { return "scar"; }
    if bits == 3 || bits == 2 && cell == "alive" { "alive" } else { "dead" }
}
