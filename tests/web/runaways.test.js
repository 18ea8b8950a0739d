// No script takes the tab down. A browser's stack is smaller than the desktop's and cannot grow.

import assert from "node:assert/strict";
import { nested } from "./scripts.js";
import { LAPTOP, visit } from "./visit.js";

const hook = (body) => `fn on_start(game) { ${body} }`;

const RUNAWAYS = [
  hook("loop {}"),
  `fn deep(n) { 1 + deep(n + 1) } ${hook("deep(0);")}`,
  `fn deep(n) { [n].map(|m| deep(m + 1)) } ${hook("deep(0);")}`,
  ...[10, 25, 60].flatMap((depth) => [
    `fn deep(n) { ${nested("if true { ", "deep(n + 1)", " }", depth)} } ${hook("deep(0);")}`,
    `fn deep(n) { ${nested("abs(", "deep(n + 1)", ")", depth)} } ${hook("deep(0);")}`,
  ]),
  hook("let f = |g| call(g, g); call(f, f);"),
  hook("let f = || 0; loop { let g = f; f = || g; }"),
  hook("let a = []; loop { a = [[[[[a]]]]]; }"),
  hook("let a = []; for i in 0..90000 { a = [take(a)]; }"),
  hook("let a = [1]; loop { a += a; }"),
  hook('let a = "x"; loop { a += a; }'),
  hook("loop { print(1); }"),
  hook("game.evolve(1000000000);"),
  hook(nested("(", "1", ")", 5000)),
  hook(nested("{", "1", "}", 5000)),
  hook(nested("|| ", "1", "", 5000)),
  hook(`let x = ${nested("1 + ", "nothing", "", 20000)};`),
  hook(`let x = game${".a".repeat(20000)};`),
];

const mode = (name, script) => ({
  [`modes/${name}/mode.json`]: `{"version": 1, "title": "${name}"}`,
  [`modes/${name}/${name}.rhai`]: script,
});

visit("every runaway ends as an error in its file", LAPTOP, async ({ tab }) => {
  await tab.open();
  for (const [number, script] of RUNAWAYS.entries()) {
    await tab.store(mode(`runaway${number}`, script));
    await tab.open(`#mode=runaway${number}`);
    await tab.see(new RegExp(`runaway${number}\\.rhai`));
  }
});

visit("honest recursion goes as deep as on the desktop", LAPTOP, async ({ tab }) => {
  const script = `
    fn depth(n) { if n > 0 { for i in 0..1 { return 1 + depth(n - 1); } } 0 }
    fn draw(game, view) { view.text(\`Depth \${depth(98)}\`); }`;
  await tab.open();
  await tab.store(mode("honest", script));
  await tab.open("#mode=honest");
  await tab.see("Depth 98");
});

visit("a saved runaway does not lock the student out of the lesson", LAPTOP, async ({ tab }) => {
  for (const [number, body] of ["loop {}", nested("[", "1", "]", 2000)].entries()) {
    const script = `fn count_neighbours(game, x, y) { ${body} } fn will_live(alive, n) { will_live(alive, n) }`;
    await tab.open(`?visit=${number}`);
    await tab.store({ "cell-defense/00_warm_up.rhai": script });
    await tab.open(`?visit=${number}#step=0`);
    await tab.see(/watchdog|too deeply/i);
    await tab.retype("// mended");
    await tab.shows("// mended");
  }
});

visit("on a worker's own small stack, deep recursion still ends as an error in its file", LAPTOP, async ({ tab, context }) => {
  await context.route("**/runner.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `delete WebAssembly.promising;\n${await response.text()}` });
  });
  await context.route("**/service-worker.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await tab.open();
  for (const [number, script] of RUNAWAYS.slice(1, 9).entries()) {
    await tab.store(mode(`deep${number}`, script));
    await tab.open(`#mode=deep${number}`);
    await tab.see(new RegExp(`deep${number}\\.rhai`));
  }
  assert.equal(await tab.page.workers()[0].evaluate(() => typeof WebAssembly.promising), "undefined");
});
