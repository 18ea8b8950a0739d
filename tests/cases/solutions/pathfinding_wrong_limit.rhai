// Gives up after 50 steps.
fn steps_to_core(game) { let row = []; row.pad(game.width, -1); let steps = []; steps.pad(game.height, row);
 steps[game.core.y][game.core.x] = 0; let queue = [game.core];
 while queue.len() > 0 { let place = queue.shift(); let n = steps[place.y][place.x];
  for side in sides_of(place) { let x = side.x; let y = side.y;
   if n < 50 && game.is_inside(x, y) && !game.is_alive(x, y) && steps[y][x] == -1 { steps[y][x] = n + 1; queue.push(side); } } }
 steps }
