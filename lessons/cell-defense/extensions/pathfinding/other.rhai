// Goes ring by ring, with no queue.

fn steps_to_core(game) {
    let steps = [];
    for y in 0..game.height {
        steps.push([]);
        for x in 0..game.width { steps[y].push(-1); }
    }
    let ring = [game.core];
    let distance = 0;
    while ring.len() > 0 {
        let next = [];
        for cell in ring {
            if !game.is_inside(cell.x, cell.y) || game.is_alive(cell.x, cell.y) { continue; }
            if steps[cell.y][cell.x] >= 0 { continue; }
            steps[cell.y][cell.x] = distance;
            next += sides_of(cell);
        }
        ring = next;
        distance += 1;
    }
    steps
}
