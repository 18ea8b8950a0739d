// A class in a browser: two students on one profile, their homes, and their teacher.

import assert from "node:assert/strict";
import { crc32 } from "node:zlib";
import { WARM_UP } from "./scripts.js";
import { LAPTOP, visit } from "./visit.js";

const MOVEMENT =
  "fn move_enemy(enemy, core) { let dx = core.x - enemy.x; let dy = core.y - enemy.y; " +
  "if abs(dx) > abs(dy) { enemy.x += sign(dx); } else { enemy.y += sign(dy); } }";
const CLASS = JSON.stringify({ version: 1, route: [0, 6, 7], hide_solutions: true });

/** A zip file that stores its entries as they are. */
function zipped(files) {
  const numbers = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const [entries, directory] = [[], []];
  for (const [name, bytes] of Object.entries(files)) {
    const about = Buffer.concat([Buffer.from([20, 0, 0, 0, 0, 0]), numbers(0, crc32(bytes), bytes.length, bytes.length, name.length)]);
    const offset = Buffer.concat(entries).length;
    directory.push(numbers(0x02014b50), Buffer.from([20, 0]), about, Buffer.alloc(10), numbers(offset), Buffer.from(name));
    entries.push(numbers(0x04034b50), about, Buffer.from(name), bytes);
  }
  const [body, list] = [entries, directory].map((parts) => Buffer.concat(parts));
  return Buffer.concat([body, list, numbers(0x06054b50, 0, Object.keys(files).length * 0x10001, list.length, body.length), Buffer.alloc(2)]);
}

async function write(tab, step, code) {
  await tab.go(`#step=${step}`);
  await tab.see(new RegExp(`^Code of 0${step}_`));
  await tab.retype(code);
  await tab.shows(code);
}

async function handIn(tab) {
  await tab.press(/^Working as/);
  await tab.press(/^Hand in, or/);
  return tab.download("Save the file");
}

async function bringIn(tab, file) {
  await tab.go("#");
  await tab.upload("Open a file", file);
  await tab.press("Bring it in");
}

async function startAs(tab, name) {
  await tab.fill("Your name", name);
  await tab.press("Start");
  await tab.see(`Working as ${name}`);
}

visit("two students share a profile, work at home too, and each gets one right row", LAPTOP, async ({ site, tab, elsewhere }) => {
  site.extras["class.json"] = CLASS;
  await tab.visit("#step=0");
  await startAs(tab, "Student A");
  await write(tab, 0, "// begun at school");
  const takenByA = await handIn(tab);

  await tab.visit("?next-period#step=0");
  await tab.see("Go on as Student A, or someone else?");
  await tab.press("Someone else");
  await startAs(tab, "Student B");
  await tab.see("Steps: 0 of 3");
  await write(tab, 6, "// B at school");
  const takenByB = await handIn(tab);

  // At home the site has no class settings, so they must have come with the work.
  delete site.extras["class.json"];
  const atHome = async (file, step, code) => {
    const home = await elsewhere();
    await home.open();
    await bringIn(home, file);
    await home.press("Go on working");
    await write(home, step, code);
    await home.see("Steps: 1 of 3");
    const brought = await handIn(home);
    await home.page.close();
    return brought;
  };
  const broughtByA = await atHome(takenByA, 0, WARM_UP);
  const broughtByB = await atHome(takenByB, 6, MOVEMENT);
  site.extras["class.json"] = CLASS;

  // Student B has changed the same step in both places.
  await write(tab, 6, "// B at school, again");
  await bringIn(tab, broughtByB);
  await tab.press(/^Take the other/);
  await tab.press("Go on working");
  await tab.shows(MOVEMENT);
  const ofB = await handIn(tab);

  // Student A has changed one step at home and another at school.
  await tab.press(/^Working as/);
  await tab.press("Someone else");
  await tab.press("Student A");
  await write(tab, 6, `${MOVEMENT} // by A`);
  await bringIn(tab, broughtByA);
  await tab.press("Go on working");
  await tab.see("Steps: 2 of 3");
  const ofA = await handIn(tab);

  const teacher = await elsewhere();
  await teacher.open("#teacher");
  const buffer = zipped({
    "Student A_11_assignsubmission_file/work.lifelab": ofA.buffer,
    "Student A_11_assignsubmission_file/earlier.lifelab": takenByA.buffer,
    "Student B_12_assignsubmission_file/work.lifelab": ofB.buffer,
  });
  await teacher.upload(/^Add (a file|files)/, { name: "export.zip", buffer });
  for (const isReloaded of [false, true]) {
    if (isReloaded) await teacher.reload();
    await teacher.see("Student A: 2 / 3");
    await teacher.see("Student B: 1 / 3");
    assert.equal((await teacher.widgets()).filter(({ label }) => /: \d+ \/ \d+$/.test(label)).length, 2);
  }
});

visit("two tabs can be two people's", LAPTOP, async ({ tab, newTab }) => {
  await tab.visit("#step=0");
  await startAs(tab, "Student A");
  await write(tab, 0, "// by A");
  const other = await newTab();
  await other.visit("#step=0");
  await other.press("Someone else");
  await startAs(other, "Student B");
  await write(other, 0, "// by B");
  await tab.page.bringToFront();
  await tab.see("Working as Student A");
  assert.equal(JSON.parse((await handIn(tab)).buffer).files["cell-defense/00_warm_up.rhai"], "// by A");
});

visit("leaving the computer reaches a second tab", LAPTOP, async ({ tab, newTab }) => {
  await tab.visit("#step=0");
  await startAs(tab, "Student A");
  await write(tab, 0, "// by A");
  const other = await newTab();
  await other.open("#step=0");
  await other.shows("// by A");
  await tab.page.bringToFront();
  await tab.press(/^Working as/);
  await tab.press("Leave this computer");
  await tab.upload(/^Choose the file/, await tab.download("Save the file"));
  await startAs(tab, "Student B");
  await other.page.bringToFront();
  await other.see("Who is working?");
  assert.doesNotMatch(JSON.stringify(await other.database()), /by A/);
});

visit("a link names the class file, which must be on the site's host", LAPTOP, async ({ site, tab }) => {
  site.extras["7b.json"] = CLASS;
  await tab.open("?class=7b.json#step=0");
  await tab.see("Steps: 0 of 3");
  await tab.open("?class=http://127.0.0.1:9/class.json#step=0");
  await tab.see(/this site does not send them/);
  await tab.see("Steps: 0 of 3");
});
