// Five-state clock model at zero temperature, with a twist so that vortices turn.
const TWIST = 0.35;
const SPINS = ["hole", "A", "B", "C", "D", "E"];
fn states() { SPINS }
fn angle(s) { (SPINS.index_of(s) - 1) * 2.0 * PI() / 5.0 }
fn next_cell(cell, around) {
    let x = 0.0; let y = 0.0;
    for (s, i) in [around.east, around.north_east, around.north, around.north_west, around.west, around.south_west, around.south, around.south_east] {
        if s == "hole" { continue; }
        let coupling = if i.is_even { 1.0 } else { 0.5 };
        x += coupling * cos(angle(s));
        y += coupling * sin(angle(s));
    }
    if hypot(x, y) < 0.8 { return cell; }
    let theta = atan(y, x) + TWIST + 2.0 * PI();
    SPINS[1 + (theta.to_degrees() / 72.0).round().to_int() % 5]
}
