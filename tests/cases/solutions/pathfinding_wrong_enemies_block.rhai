// Enemies are walls.
fn steps_to_core(game) { let row = []; row.pad(game.width, -1); let steps = []; steps.pad(game.height, row);
 steps[game.core.y][game.core.x] = 0; let queue = [game.core];
 while queue.len() > 0 { let place = queue.shift(); let n = steps[place.y][place.x];
  for side in sides_of(place) { let x = side.x; let y = side.y;
   if game.is_inside(x, y) && !game.is_alive(x, y) && !has_enemy(game,x,y) && steps[y][x] == -1 { steps[y][x] = n + 1; queue.push(side); } } }
 steps }
