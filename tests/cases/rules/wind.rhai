const STEPS = [
    #{ from: "north", x: 0, y: 1 }, #{ from: "north_east", x: -1, y: 1 },
    #{ from: "east", x: -1, y: 0 }, #{ from: "south_east", x: -1, y: -1 },
    #{ from: "south", x: 0, y: -1 }, #{ from: "south_west", x: 1, y: -1 },
    #{ from: "west", x: 1, y: 0 }, #{ from: "north_west", x: 1, y: 1 },
];

fn next_cell(cell, around) {
    let wind = #{ x: 0, y: 0 };
    for step in STEPS {
        let strength = number(around[step.from]);
        wind.x += step.x * strength;
        wind.y += step.y * strength;
    }
    if wind.x.abs() + wind.y.abs() < 4 {
        cell
    } else if wind.x.abs() > wind.y.abs() {
        if wind.x > 0 { around.west } else { around.east }
    } else {
        if wind.y > 0 { around.north } else { around.south }
    }
}
