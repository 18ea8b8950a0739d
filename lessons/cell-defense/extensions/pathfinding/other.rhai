// Works on the rows themselves, as the hints do. It is easier to read, but slower.

const UNREACHED = -1;

fn steps_to_core(game) {
    let row = [];
    row.pad(game.width, UNREACHED);
    let steps = [];
    steps.pad(game.height, row);
    steps[game.core.y][game.core.x] = 0;
    // First in, first out: near cells are measured before far ones, so every way is the shortest.
    let queue = [#{ x: game.core.x, y: game.core.y }];
    while !queue.is_empty() {
        let place = queue.shift();
        let further = steps[place.y][place.x] + 1;
        for side in sides_of(place) {
            if !game.is_inside(side.x, side.y) || steps[side.y][side.x] != UNREACHED { continue; }
            if game.is_alive(side.x, side.y) { continue; }
            steps[side.y][side.x] = further;
            queue.push(side);
        }
    }
    steps
}
