// Pieces of scripts for tests.

export const nested = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth);
