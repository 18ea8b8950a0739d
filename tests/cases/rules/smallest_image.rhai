// Test: the smallest of the eight symmetric images of the ring, as a base 6 number, picks the result.
const NAMES = ["blank", "p", "q", "r", "s", "t"];
fn states() { NAMES }
fn encode(digits) { digits.reduce(|n, d| n * 6 + d, 0) }
fn rotated(digits) { digits.extract(2) + digits.extract(0, 2) }
fn smallest(digits, turns) {
    if turns == 1 { encode(digits) } else { min(encode(digits), smallest(rotated(digits), turns - 1)) }
}
fn next_cell(cell, around) {
    let ring = [around["north"], around["north_east"], around["east"], around["south_east"],
                around["south"], around["south_west"], around["west"], around["north_west"]].map(|s| NAMES.index_of(s));
    let mirror = ring;
    mirror.reverse();
    mirror.insert(0, mirror.pop());
    let code = min(smallest(ring, 4), smallest(mirror, 4));
    NAMES[(code % 97 + NAMES.index_of(cell)) % 6]
}
