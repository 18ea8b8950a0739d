// Caught by: The edge does not wrap round
// Only the far edges are tested, and index -1 is the last item of a list.

const UNREACHED = -1;

fn steps_to_core(game) {
    let row = [];
    row.pad(game.width, UNREACHED);
    let steps = [];
    steps.pad(game.height, row);
    steps[game.core.y][game.core.x] = 0;
    let queue = [#{ x: game.core.x, y: game.core.y }];
    while !queue.is_empty() {
        let place = queue.shift();
        let further = steps[place.y][place.x] + 1;
        for side in sides_of(place) {
            if side.x >= game.width || side.y >= game.height { continue; }
            if steps[side.y][side.x] != UNREACHED { continue; }
            if game.is_alive(side.x, side.y) { continue; }
            steps[side.y][side.x] = further;
            queue.push(side);
        }
    }
    steps
}
