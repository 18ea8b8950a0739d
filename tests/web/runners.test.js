// Scripts run in web workers: the page goes on without them, and replaces one that crashes.

import assert from "node:assert/strict";
import { LAPTOP, until, visit } from "./visit.js";

const COUNTER = `
  fn fields() { #{ count: 0 } }
  fn on_action(game, action) { game.count += 1; }
  fn draw(game, view) { view.text(\`Count \${game.count}\`); view.button("Add", "add"); }`;

async function openCounter(tab) {
  await tab.open();
  await tab.store({ "modes/counter/mode.json": '{"version": 1}', "modes/counter/game.rhai": COUNTER });
  await tab.open("#mode=counter");
  await tab.press("Add");
  await tab.see("Count 1");
}

visit("a worker that crashes is replaced, with the game as it was", LAPTOP, async ({ tab }) => {
  await openCounter(tab);
  const [runner] = tab.page.workers();
  await runner.evaluate(() => void postMessage({ batch: "no JSON", hasNews: true }));
  await tab.see(/has crashed, and was started again/);
  await until("the old worker's end", () => !tab.page.workers().includes(runner));
  await tab.see("Count 1");
  await tab.press("Go on");
  await tab.press("Add");
  await tab.see("Count 2");
});

visit("an error in a worker does not cover the page", LAPTOP, async ({ tab, faults }) => {
  await openCounter(tab);
  const trap = () => void setTimeout(() => { throw new WebAssembly.RuntimeError("a trap"); });
  await tab.page.workers()[0].evaluate(trap);
  await tab.see(/has crashed, and was started again/);
  await tab.see("Count 1");
  assert.ok(await tab.page.locator("#cover").isHidden());
  assert.deepEqual(faults.splice(0).filter((fault) => !fault.includes("a trap")), []);
});

visit("typing is shown and saved while the game's worker never answers", LAPTOP, async ({ tab }) => {
  await openCounter(tab);
  await tab.page.workers()[0].evaluate(() => void setTimeout(() => { for (;;); }));
  await tab.press("Open the scripts");
  await tab.retype("fn broken(");
  await tab.shows("fn broken(");
  await tab.see(/^Go to line 1/);
  await until("the saved text", async () => (await tab.stored("modes/counter/game.rhai")) === "fn broken(");
  await tab.see("Count 1");
});
