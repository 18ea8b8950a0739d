// The ways in which a browser keeps work.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { repository } from "./site.js";
import { LAPTOP, TABLET, until, visit } from "./visit.js";

const FILE = "cell-defense/00_warm_up.rhai";

const saved = (tab, text) => until("the saved file", async () => (await tab.stored(FILE)) === text);

/** Whether the browser would ask before it closes the tab. */
const asksBeforeClosing = (tab) => tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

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

visit("a write that never reached the database is there after a reload", LAPTOP, async ({ tab }) => {
  await tab.open("#step=0");
  await tab.page.evaluate(() => (IDBObjectStore.prototype.put = () => {}));
  await tab.page.evaluate(() => Object.defineProperty(IDBTransaction.prototype, "oncomplete", { set() {} }));
  await tab.retype("// cut off");
  await tab.shows("// cut off");
  await tab.reload();
  await tab.shows("// cut off");
  await saved(tab, "// cut off");
});

visit("a save over another tab's text keeps both", LAPTOP, async ({ tab }) => {
  await tab.open("#step=0");
  await until("the starter", () => tab.stored(FILE));
  // Nobody tells the tab of this write, so it is another tab's that has not been heard of yet.
  await tab.page.evaluate(async (path) => {
    const database = await new Promise((done) => (indexedDB.open("lifelab").onsuccess = (event) => done(event.target.result)));
    database.transaction("files", "readwrite").objectStore("files").put(new TextEncoder().encode("// theirs"), path);
  }, FILE);
  await tab.retype("x");
  await saved(tab, "x");
  await tab.press("Use the other");
  await tab.shows("// theirs");
  await tab.press("Bring it back");
  await tab.shows("x");
});

visit("the first release's storage moves into the database whole", LAPTOP, async ({ site, tab }) => {
  const old = JSON.parse(readFileSync(repository("tests/samples/release-1/browser-storage.json"), "utf8"));
  site.extras["blank.html"] = "<link rel=icon href=data:,>";
  await tab.page.goto(`${site.url}blank.html`);
  await tab.page.evaluate((old) => Object.entries(old).forEach(([key, value]) => localStorage.setItem(key, value)), old);
  await tab.visit();
  await tab.see("Go on as Student 1");
  await until("an empty localStorage", () => tab.page.evaluate(() => localStorage.length === 0));
  const textOf = (value) => (value[0] === "t" ? value.slice(1) : Buffer.from(value.slice(1), "base64").toString());
  const files = Object.entries(old).map(([key, value]) => [key.slice("lifelab/".length), textOf(value)]);
  assert.deepEqual(await tab.database(), Object.fromEntries(files));
  await tab.open("#step=0");
  await tab.see(/^Step passed/);

  // A tab of that release is still open, misses its files, and writes a starter.
  const mine = await tab.stored(FILE);
  await tab.page.evaluate((key) => localStorage.setItem(key, "t// from the old tab"), `lifelab/${FILE}`);
  await tab.reload();
  await tab.shows(mine);
  await until("the history", async () => Object.values(await tab.database()).includes("// from the old tab"));
});

visit("there is room for a class, and the browser is asked to keep it", LAPTOP, async ({ context, tab }) => {
  await context.addInitScript(() => (navigator.storage.persist = async () => (window.askedToLast = true)));
  await tab.open();
  const person = (number) => [
    [`other-people/student-${number}/settings.json`, JSON.stringify({ version: 1, name: `Student ${number}` })],
    [`other-people/student-${number}/${FILE}`, `// by Student ${number}`],
    [`other-people/student-${number}/patterns/large.rle`, `${"ob".repeat(200_000)}!`],
  ];
  await tab.store(Object.fromEntries(Array.from({ length: 30 }, (_, number) => person(number + 1)).flat()));
  await tab.visit("?again#step=0");
  await tab.press("Student 17");
  await tab.shows("// by Student 17");
  await until("the request", () => tab.page.evaluate(() => window.askedToLast));
});

visit("what a full storage refuses survives other screens, is handed in, and is saved later", LAPTOP, async ({ site, context, tab }) => {
  const browser = await context.newCDPSession(tab.page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: site.origin, quotaSize: 1 });
  await tab.open("#step=0");
  const text = "// this does not fit any more";
  await tab.retype(text);
  await tab.see(/storage is full/);
  await tab.press("Home");
  await tab.press(/^Lesson: Build Cell Defense/);
  await tab.shows(text);
  assert.ok(await asksBeforeClosing(tab));
  await tab.press("Save a hand-in");
  await tab.fill("Your name", "Student A");
  assert.equal(JSON.parse((await tab.download("Save the file")).buffer).files[FILE], text);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: site.origin });
  await saved(tab, text);
  await tab.seeNo(/storage is full/);
  assert.ok(!(await asksBeforeClosing(tab)));
});

visit("a blocked storage shows, and the lesson still works", LAPTOP, async ({ context, tab }) => {
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  await tab.open("#step=0");
  await tab.see(/blocks storage/);
  await tab.retype("fn count_neighbours(game, x, y) { 0 } fn will_live(alive, n) { n == 3 || (alive && n == 2) }");
  await tab.see(/^Passed: /);
  assert.ok(await asksBeforeClosing(tab));
});

const SAFARI = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/605.1.15";

visit("a Safari user is told in time that the work will be deleted", { ...TABLET, userAgent: SAFARI }, async ({ tab }) => {
  await tab.open("#step=0");
  await tab.see(/deletes your work after seven days/);
  await tab.press("Save a hand-in");
  await tab.see("Hand in your work");
});
