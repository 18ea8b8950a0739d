// Zeros off the board refuse too.
fn placing_problem(game, rows, x, y) { let cells = cells_of(rows, x, y);
 for cell in cells {
  if !game.is_inside(x,y) || !game.is_inside(x+rows[0].len()-1,y+rows.len()-1) { return "Edge."; }
  if game.is_alive(cell.x, cell.y) { return "Taken."; }
  if is_core(game, cell.x, cell.y) { return "Core."; }
  if has_enemy(game, cell.x, cell.y) { return "Enemy."; } }
 let cost = cells.len() * CELL_COST;
 if cost > game.energy { return "Too dear."; }
 "" }

fn place_pattern(game, rows, x, y) { if placing_problem(game, rows, x, y) == "" {
 for cell in cells_of(rows, x, y) { build_cell(game, cell.x, cell.y); } } }

fn cells_of(rows, x, y) { let cells = []; for (row, dy) in rows { for (n, dx) in row { if n == 1 { cells.push(#{ x: x + dx, y: y + dy }); } } } cells }
