// The lesson in a browser, and the ways in which its work is kept.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { lifelab, onDesk, putOnDesk } from "./desktop.js";
import { LAPTOP, PHONE, TABLET, until, visit } from "./visit.js";

const FILE = "cell-defense/00_warm_up.rhai";
const SOLUTION =
  "fn count_neighbours(game, x, y) { game.count(\"alive\", x - 1, y - 1, 3, 3) - game.count(\"alive\", x, y, 1, 1) } " +
  "fn will_live(alive, n) { n == 3 || (alive && n == 2) }";
const FAILS = /^Failed: /;
const PASSES = /^Step passed/;

const saved = (tab, text) => until("the saved file", async () => (await tab.stored(FILE)) === text);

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

visit("the last keys before a reload are kept", LAPTOP, async ({ tab }) => {
  await tab.open("#step=0");
  await tab.retype("let unfinished = (");
  await tab.shows("let unfinished = (");
  await tab.reload();
  await tab.shows("let unfinished = (");
});

visit("two tabs follow each other's edits", LAPTOP, async ({ tab, newTab }) => {
  await tab.open("#step=0");
  const other = await newTab();
  await other.open("#step=0");
  await other.retype("// from the second tab");
  await saved(other, "// from the second tab");
  await tab.page.bringToFront();
  await tab.shows("// from the second tab");
  await tab.retype("// from the first tab");
  await saved(tab, "// from the first tab");
  await other.page.bringToFront();
  await other.shows("// from the first tab");
});

visit("a save over another tab's text keeps both", LAPTOP, async ({ tab }) => {
  await tab.open("#step=0");
  await tab.see(/^Code of/);
  // A tab gets no event for its own write, so this is another tab's that has not been heard of yet.
  await tab.page.evaluate((key) => {
    const put = () => localStorage.setItem(key, "t// theirs");
    addEventListener("keydown", (event) => event.key === "x" && put(), { capture: true });
  }, `lifelab/${FILE}`);
  await tab.retype("x");
  await saved(tab, "x");
  await tab.press("Use the other");
  await tab.shows("// theirs");
  await tab.press("Bring it back");
  await tab.shows("x");
});

/** Fills the site's storage to the last character. */
function fillStorage() {
  let filler = "";
  for (let length = 1 << 23; length >= 1; length >>= 1) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(length));
      filler += "x".repeat(length);
    } catch {
      // Try half as much.
    }
  }
}

visit("a full storage shows, and the text is saved once there is room", LAPTOP, async ({ tab }) => {
  await tab.open();
  await tab.store({ [FILE]: "" });
  await tab.open("#step=0");
  await tab.see(/^Code of/);
  await tab.page.evaluate(fillStorage);
  const text = "// this does not fit any more";
  await tab.retype(text);
  await tab.see(/storage is full/);
  await tab.page.evaluate(() => localStorage.removeItem("filler"));
  await saved(tab, text);
});

visit("in a full storage, old versions make way for the work", LAPTOP, async ({ tab }) => {
  const version = (name) => `.lifelab/history/cell-defense/helpers.rhai/${name}.txt`;
  await tab.open();
  await tab.store({ [FILE]: "", [version("1-typed-passed")]: "kept", [version("2-typed")]: "x".repeat(9000) });
  await tab.open("#step=0");
  await tab.see(/^Code of/);
  await tab.page.evaluate(fillStorage);
  await tab.retype("// new work");
  await saved(tab, "// new work");
  assert.equal(await tab.stored(version("1-typed-passed")), "kept");
});

visit("a blocked storage shows, and the lesson still works", LAPTOP, async ({ context, tab }) => {
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await tab.open("#step=0");
  await tab.see(/blocks storage/);
  await tab.retype(SOLUTION);
  await tab.see(PASSES);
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
