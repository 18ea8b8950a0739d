// The page's longest frame while someone types and scripts run away.
// Run, after src/web/build.sh: node --test frames.bench.js

import assert from "node:assert/strict";
import { LAPTOP, visit } from "./visit.js";

/** From now on the page notes how long the app takes for each frame. */
function timeFrames(tab) {
  return tab.page.evaluate(() => {
    const request = requestAnimationFrame;
    window.frames_ = [];
    window.requestAnimationFrame = (draw) =>
      request((now) => {
        const start = performance.now();
        draw(now);
        window.frames_.push(performance.now() - start);
      });
  });
}

async function report(tab, what) {
  const times = (await tab.page.evaluate(() => window.frames_)).sort((a, b) => a - b);
  const [median, longest] = [times[times.length >> 1], times.at(-1)];
  console.log(`${what}: ${times.length} frames, median ${median.toFixed(1)} ms, longest ${longest.toFixed(1)} ms`);
  assert.ok(longest < 50, "the target is 50 ms");
}

const SCRIPTS = {
  "nothing runs": "fn on_start(game) {}",
  "a hook runs away": "fn on_start(game) { loop {} }",
  "a bot runs away": 'fn on_start(game) { game.ask_bot("spin", #{}); } fn on_bot(game, reply) { on_start(game); }',
};

for (const [what, script] of Object.entries(SCRIPTS)) {
  visit(`typing while ${what}`, LAPTOP, async ({ tab }) => {
    await tab.open();
    await tab.store({
      "modes/own/mode.json": '{"version": 1}',
      "modes/own/game.rhai": script,
      "modes/own/bots/spin.rhai": "fn choose(game, facts) { loop {} }",
    });
    await tab.open("#scripts=own");
    await tab.retype(`${script} // `);
    await timeFrames(tab);
    await tab.page.keyboard.type("abcdefghij", { delay: 900 });
    await report(tab, what);
  });
}

visit("typing while a step's checks run away", LAPTOP, async ({ tab }) => {
  await tab.open("#step=0");
  await tab.retype("fn count_neighbours(game, x, y) { loop {} } fn will_live(alive, n) { loop {} } // ");
  await timeFrames(tab);
  await tab.page.keyboard.type("abcdefghij", { delay: 900 });
  await report(tab, "checks run away");
});
