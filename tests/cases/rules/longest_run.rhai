// Walk round the ring; the longest unbroken arc of one colour takes the cell.
fn states() { ["blank", "cyan", "magenta", "yellow", "black", "gold"] }
const RING = ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"];
fn next_cell(cell, around) {
    let best = #{ colour: cell, length: 1 };
    let start = 0;
    while start < 8 {
        let colour = around[RING[start]];
        let length = 1;
        while length < 8 && around[RING[(start + length) % 8]] == colour { length += 1; }
        if colour != "blank" && length > best.length { best = #{ colour: colour, length: length }; }
        start += 1;
    }
    if best.length == 8 { "blank" } else { best.colour }
}
