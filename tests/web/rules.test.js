// Circuits in a browser, where addresses have 32 bits and the stack is small.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { lifelab, putOnDesk } from "./desktop.js";
import { nested } from "./scripts.js";
import { repository } from "./site.js";
import { LAPTOP, visit } from "./visit.js";

const written = (name) => readFileSync(repository(`tests/cases/rules/${name}.rhai`), "utf8");
const common = written("common");

/** So many cells of six states that a rule without a circuit is called slow. */
function soup() {
  let seed = 1;
  const cell = () => ".ABCDE"[(seed = (seed * 48271) % 2147483647) % 6];
  const rows = Array.from({ length: 160 }, () => Array.from({ length: 160 }, cell).join(""));
  return `x = 160, y = 160, rule = mine.rhai\n${rows.join("$\n")}!`;
}

const cells = (file, ...words) => JSON.parse(lifelab("run", file, "--json", "--cells", ...words)).cells;

/** Steps the soup once here and on the desktop. Gives whether the rule is called slow. */
async function compare(tab, name, script) {
  await tab.store({ "modes/life/rules/mine.rhai": script, "saves/life/last.rle": soup() });
  await tab.open(`?${name}#mode=life`);
  await tab.press("Step");
  await tab.see("Generation 1");
  const isSlow = (await tab.widgets()).some((widget) => widget.label === "Slow rule");
  await tab.press("Save or export");
  const stepped = putOnDesk(await tab.download("RLE"));
  putOnDesk({ name: "mine.rhai", buffer: script });
  const start = putOnDesk({ name: "soup.rle", buffer: soup() });
  assert.deepEqual(cells(stepped), cells(start, "--generations", "1"), name);
  // Leaving saves the board, which must not overwrite the next soup.
  await tab.open("?home");
  return isSlow;
}

visit("rules that read all directions get a circuit, and the desktop's cells", LAPTOP, async ({ tab }) => {
  await tab.open();
  for (const name of ["count_with_filter", "hash_of_all", "majority_in_a_map", "two_neurons", "word_of_all"]) {
    const script = written(name);
    assert.equal(await compare(tab, name, script.includes("fn states") ? script : common + script), false, name);
  }
});

visit("a deep rule that no neighbourhood runs does not take the tab down", LAPTOP, async ({ tab }) => {
  await tab.open();
  for (const [number, [open, close]] of [["if n > around.c { ", " }"], ["abs(", ")"], ["[n].map(|n| ", ")"]].entries()) {
    const script = `${common}
      fn deep(n, around) { ${nested(open, "deep(n + 1, around)", close, 20)} }
      fn next_cell(cell, around) {
        if cell == "b" && around.f == 8 { deep(9, around); }
        NAMES[ring(around).filter(|state| state != cell).len() % 6]
      }`;
    assert.equal(await compare(tab, `deep${number}`, script), false);
  }
});
