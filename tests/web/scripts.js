// Pieces of scripts for tests.

export const nested = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth);

/** A right solution of step 0. */
export const WARM_UP =
  'fn count_neighbours(game, x, y) { game.count("alive", x - 1, y - 1, 3, 3) - game.count("alive", x, y, 1, 1) } ' +
  "fn will_live(alive, n) { n == 3 || (alive && n == 2) }";
