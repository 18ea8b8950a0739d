// The files here are rules with very many neighbourhoods, in the different ways that people write
// them. This one goes before each that has no `states` of its own.

const NAMES = ["a", "b", "c", "d", "e", "f"];
const DIRECTIONS = [
    "north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west",
];

fn states() { NAMES }

fn number(state) { NAMES.index_of(state) }

fn ring(around) {
    [
        around.north, around.north_east, around.east, around.south_east,
        around.south, around.south_west, around.west, around.north_west,
    ]
}
