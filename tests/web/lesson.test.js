// The lesson in a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { lifelab, onDesk, putOnDesk } from "./desktop.js";
import { LAPTOP, PHONE, TABLET, visit } from "./visit.js";

const FILE = "cell-defense/00_warm_up.rhai";
const SOLUTION =
  "fn count_neighbours(game, x, y) { game.count(\"alive\", x - 1, y - 1, 3, 3) - game.count(\"alive\", x, y, 1, 1) } " +
  "fn will_live(alive, n) { n == 3 || (alive && n == 2) }";
const FAILS = /^Failed: /;
const PASSES = /^Step passed/;

visit("a step fails, is mended, passes, and still passes after a reload", LAPTOP, async ({ tab }) => {
  await tab.open("#step=0");
  await tab.see(FAILS);
  await tab.retype(SOLUTION);
  await tab.see(PASSES);
  await tab.reload();
  await tab.shows(SOLUTION);
  await tab.see(PASSES);
  await tab.press("Home");
  await tab.see(/1 of 16/);
});

visit("the address follows the step, so that a reload stays there", LAPTOP, async ({ tab }) => {
  await tab.open("#step=6");
  await tab.press(/^Step 7: .*to do/);
  await tab.see(/^Code of 07_/);
  assert.equal(new URL(tab.page.url()).hash, "#lesson/cell-defense/7");
  await tab.reload();
  await tab.see(/^Code of 07_/);
});

visit("work goes from the browser to the desktop and back", LAPTOP, async ({ tab }) => {
  await tab.open();
  await tab.store({ [FILE]: SOLUTION, "settings.json": '{"version": 1, "name": "Student 7"}' });
  await tab.open("?again#step=0");
  await tab.press("Hand in");
  lifelab("import", putOnDesk(await tab.download("Save the file")));
  lifelab("check", "0");

  putOnDesk({ name: "workspace/cell-defense/01_game_states.rhai", buffer: "// at home" });
  lifelab("hand-in", "--name", "Student 7", "--output", "back.lifelab");
  await tab.press("Home");
  await tab.upload("Open a file", { name: "back.lifelab", buffer: readFileSync(onDesk("back.lifelab")) });
  await tab.press("Bring it in");
  await tab.see("Go on working");
  await tab.open("?again#step=1");
  await tab.shows("// at home");
});

visit("a teacher marks a folder of work", LAPTOP, async ({ tab }) => {
  putOnDesk({ name: `class/Student 8/${FILE}`, buffer: SOLUTION });
  await tab.open("#teacher");
  await tab.upload("Choose a folder", onDesk("class"));
  await tab.see(/Student 8/);
});

visit("on a phone, code is typed in a real text area with symbol keys", PHONE, async ({ tab }) => {
  const { page } = tab;
  const key = (name) => page.getByRole("button", { name, exact: true }).tap();
  await tab.open("#step=0");
  await tab.press("Code");
  await tab.press(/^Code of/);
  const area = page.getByRole("textbox", { name: "Code of 00_warm_up.rhai" });
  assert.match(await area.inputValue(), /fn count_neighbours/);

  await area.fill(`${SOLUTION}\nfn greeting() `);
  await key("{");
  await page.keyboard.type("\nprint");
  await key("(");
  await page.keyboard.insertText("“");
  await page.keyboard.insertText("”");
  await key(")");
  await page.keyboard.type("\n");
  await key("}");
  await key("Done");
  await tab.shows(`${SOLUTION}\nfn greeting() {\n    print("")\n}`);
  await tab.see(PASSES);
});

visit("on a phone, Enter and the symbol keys scroll to the caret", PHONE, async ({ tab }) => {
  const { page } = tab;
  await tab.open("#step=0");
  await tab.press("Code");
  await tab.press(/^Code of/);
  const area = page.getByRole("textbox", { name: "Code of 00_warm_up.rhai" });
  const scrolled = () => area.evaluate((it) => ({ left: it.scrollLeft, below: it.scrollHeight - it.clientHeight - it.scrollTop }));
  await area.fill(`${"// line\n".repeat(80)}// ${"long ".repeat(30)}`);
  await area.evaluate((it) => it.scrollTo(0, 0));
  await page.getByRole("button", { name: ";", exact: true }).tap();
  const atEnd = await scrolled();
  assert.ok(atEnd.left > 500 && atEnd.below < 10, JSON.stringify(atEnd));
  await page.keyboard.type("\n\n\n");
  const atStart = await scrolled();
  assert.ok(atStart.left === 0 && atStart.below < 10, JSON.stringify(atStart));
});

for (const [name, device] of Object.entries({ phone: PHONE, tablet: TABLET })) {
  visit(`on a ${name}, the panels are tabs and buttons fit a finger`, device, async ({ tab }) => {
    await tab.open("#step=6");
    for (const pane of ["Game", "Step"]) {
      await tab.press(pane);
      const buttons = (await tab.widgets()).filter((widget) => widget.role === "Button");
      const small = buttons.filter(({ box: [left, top, right, bottom] }) => Math.min(right - left, bottom - top) < 36);
      assert.ok(buttons.length > 3);
      assert.deepEqual(small, []);
    }
  });
}
