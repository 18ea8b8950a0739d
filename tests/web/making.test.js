// Files and modes of one's own, and a lesson's images and links, in a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { LAPTOP, until, visit } from "./visit.js";
import { repository } from "./site.js";

/** All of the home screen is in view. */
const TALL = { viewport: { width: 1366, height: 1800 } };

/** Answers the dialog that asks for a name. */
async function name(tab, label, text) {
  await tab.see(label);
  await tab.settled((widget) => widget.focused && widget.role === "TextInput");
  await tab.page.keyboard.type(`${text}\n`);
}

const has = (tab, path, wanted = true) => until(path, async () => path in (await tab.database()) === wanted);

visit("a file and a mode are made, renamed and deleted, and come back after a reload", TALL, async ({ tab }) => {
  await tab.open();
  await tab.press("New mode");
  await name(tab, "What is your game called?", "Ants");
  await tab.press("New file");
  await name(tab, "Its name", "wether");
  await tab.see("Code of wether.rhai");
  await tab.retype("// rain");
  await tab.press("Files");
  await tab.press("Rename wether.rhai");
  await name(tab, "Its name", "weather");
  await has(tab, "modes/ants/wether.rhai", false);
  await tab.press("Home");
  await tab.press("More for Ants");
  await tab.press("Delete this mode");
  await has(tab, "modes/ants/weather.rhai", false);

  await tab.reload();
  await tab.press("Deleted modes and files");
  await tab.press("Bring it back");
  await tab.see("More for Ants");
  await until("the file", async () => (await tab.stored("modes/ants/weather.rhai")) === "// rain");
});

visit("a second tab does not bring back a deleted file of a shipped mode", LAPTOP, async ({ tab, newTab }) => {
  await tab.open();
  const other = await newTab();
  await other.open("#scripts/toy");
  await other.press("Files");
  await other.press("Delete rule.rhai");
  await has(other, "modes/toy/originals.json");
  await tab.page.bringToFront();
  await tab.see("More for Desk toy");
  assert.equal(await tab.stored("modes/toy/rule.rhai"), undefined);
});

visit("a task shows its image, and its link opens a new tab", LAPTOP, async ({ tab, site, context }) => {
  const [folder, step] = ["languages/lessons/cell-defense", "00-warm-up"];
  await tab.open();
  const put = async ([path, bytes]) => {
    const storage = await import(`./${document.documentElement.dataset.version}/storage.js`);
    storage.write(path, new Uint8Array(bytes));
  };
  const photo = readFileSync(repository("tests/cases/images/halves.jpg"));
  await tab.page.evaluate(put, [`${folder}/${step}/a.jpg`, [...photo]]);
  await tab.store({
    [`${folder}/${step}/task.de.md`]: `![Zwei Hälften](a.jpg)\n\nLies [das Wiki](${site.url}#teacher).`,
    "settings.json": '{"version": 1, "language": "de"}',
  });
  await tab.go("#step=0");
  await tab.reload();
  assert.equal((await tab.see("Zwei Hälften")).role, "Image");
  const [opened] = await Promise.all([context.waitForEvent("page"), tab.press("das Wiki")]);
  await opened.waitForURL(`${site.url}#teacher`);
});
