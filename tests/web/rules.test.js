// A student's rule in a browser, where addresses have 32 bits.

import assert from "node:assert/strict";
import { lifelab, putOnDesk } from "./desktop.js";
import { LAPTOP, visit } from "./visit.js";

const READS_ALL_DIRECTIONS = `
  const NAMES = ["a", "b", "c", "d", "e", "f"];
  fn states() { NAMES }
  fn next_cell(cell, around) {
    let ring = [
      around.north, around.north_east, around.east, around.south_east,
      around.south, around.south_west, around.west, around.north_west,
    ];
    NAMES[ring.filter(|state| state != cell).len() % 6]
  }`;

/** So many cells of six states that a rule which reads all directions is called slow. */
function soup() {
  let seed = 1;
  const cell = () => ".ABCDE"[(seed = (seed * 48271) % 2147483647) % 6];
  const rows = Array.from({ length: 160 }, () => Array.from({ length: 160 }, cell).join(""));
  return `x = 160, y = 160, rule = mine.rhai\n${rows.join("$\n")}!`;
}

const cells = (file, ...words) => JSON.parse(lifelab("run", file, "--json", "--cells", ...words)).cells;

visit("a rule that reads all directions is called slow, and gives the desktop's cells", LAPTOP, async ({ tab }) => {
  await tab.open();
  await tab.store({ "modes/life/rules/mine.rhai": READS_ALL_DIRECTIONS, "saves/life/last.rle": soup() });
  await tab.open("?soup#mode=life");
  await tab.press("Step");
  await tab.see("Generation 1");
  await tab.see("Slow rule");
  await tab.press("Save or export");
  const stepped = putOnDesk(await tab.download("RLE"));
  putOnDesk({ name: "mine.rhai", buffer: READS_ALL_DIRECTIONS });
  const start = putOnDesk({ name: "soup.rle", buffer: soup() });
  assert.deepEqual(cells(stepped), cells(start, "--generations", "1"));
});
