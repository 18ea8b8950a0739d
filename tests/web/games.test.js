// The modes in a browser: touch, links, and the same results as on the desktop.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { lifelab, putOnDesk } from "./desktop.js";
import { repository } from "./site.js";
import { LAPTOP, PHONE, until, visit } from "./visit.js";

const BOARD = /^Board, /;

const population = async (tab) => Number((await tab.see(BOARD)).label.match(/population (\d+)/)[1]);

/** Moves fingers, each from a point to a point, in a few steps with a frame between them. */
async function swipe(tab, ...fingers) {
  const screen = await tab.page.context().newCDPSession(tab.page);
  const touch = async (type, share) => {
    const along = ([[x, y], [toX, toY]], id) => ({ id, x: x + (toX - x) * share, y: y + (toY - y) * share });
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : fingers.map(along) });
    await tab.widgets();
  };
  await touch("touchStart", 0);
  for (const share of [0.3, 0.6, 1]) await touch("touchMove", share);
  await touch("touchEnd", 1);
}

async function middleOfBoard(tab) {
  const [left, top, right, bottom] = (await tab.settled((widget) => BOARD.test(widget.label))).box;
  return [(left + right) / 2, (top + bottom) / 2];
}

visit("Cell Defense is played by touch on a phone", PHONE, async ({ tab }) => {
  await tab.open("#mode=defense");
  await tab.press(/^Normal/);
  await tab.seeNo(/^Easy/);
  const [x, y] = await middleOfBoard(tab);
  const before = await population(tab);
  await tab.pressAt(x - 60, y - 40);
  await until("new cells", async () => (await population(tab)) > before);
  await tab.press("Launch");
  await tab.see(/^Pause/);
});

const WHERE = {
  "modes/where/mode.json": '{"version": 1, "title": "Where", "board": {"width": 41, "height": 41, "edge": "box"}}',
  "modes/where/game.rhai": `
    fn fields() { #{ taps: [] } }
    fn on_click(game, x, y) { game.taps.push(x); }
    fn draw(game, view) { view.text(\`Taps: \${game.taps}\`); }`,
};

visit("a tap counts once, a pinch zooms and a drag moves the board", PHONE, async ({ tab }) => {
  await tab.open();
  await tab.store(WHERE);
  await tab.open("#mode=where");
  const [x, y] = await middleOfBoard(tab);
  const columnAfterTap = async (count) => {
    await tab.pressAt(x + 80, y);
    const taps = await until(`tap ${count}`, async () => {
      const taps = JSON.parse((await tab.see(/^Taps: /)).label.slice("Taps: ".length));
      return taps.length >= count && taps;
    });
    assert.equal(taps.length, count);
    return taps.at(-1);
  };
  const whole = await columnAfterTap(1);
  await swipe(tab, [[x - 30, y], [x - 110, y]], [[x + 30, y], [x + 110, y]]);
  const zoomed = await columnAfterTap(2);
  await swipe(tab, [[x - 70, y], [x + 100, y]]);
  const moved = await columnAfterTap(3);
  assert.ok(moved < 20 && 20 < zoomed && zoomed < whole, `${whole} ${zoomed} ${moved}`);
});

visit("links open each mode, and the back button leads back", LAPTOP, async ({ tab }) => {
  await tab.open();
  for (const [mode, title] of [["hacking", "Hacking"], ["conquest", "Conquest"], ["toy", "The big button"]]) {
    await tab.open(`#mode=${mode}`);
    await tab.see(new RegExp(`^${title}$`));
    await tab.see("Home");
  }
  await tab.press("Home");
  await tab.see("Learn");
  assert.equal(new URL(tab.page.url()).hash, "");
  await tab.page.goBack();
  await tab.see("The big button");
  await tab.open("#code=conquest.1.broken");
  await tab.see(/damaged or cut short/);
});

visit("a link opens a pattern, which goes to the desktop and comes back", LAPTOP, async ({ tab }) => {
  await tab.open("#pattern=glider");
  await tab.press("Save or export");
  const glider = JSON.parse(lifelab("run", putOnDesk(await tab.download("RLE")), "--json"));
  assert.equal(glider.population, 5);

  const row = lifelab("run", putOnDesk({ name: "row.rle", buffer: "x = 3, y = 1\n3o!" }), "--output", "-");
  await tab.open("?again");
  await tab.upload("Open a file", { name: "row.rle", buffer: Buffer.from(row) });
  await tab.see("Population 3");
});

visit("a link opens a shared Conquest match, which goes on after a reload", LAPTOP, async ({ tab, elsewhere }) => {
  await tab.open("#mode=conquest");
  await tab.press("A friend");
  await tab.press("Play in turns");
  await tab.press("Done");
  const { label: link } = await tab.see(/#code\/conquest/);
  const friend = await elsewhere();
  await friend.page.goto(link);
  await friend.started();
  await friend.see("A shared match");
  await friend.press("Make the next move");
  await until("the match's link", () => friend.page.url().endsWith("#saved/conquest/last"));
  await friend.reload();
  await friend.see("Done");
  await friend.seeNo("A shared match");
});

visit("a reload goes on with Cell Defense, and the back button leads home", LAPTOP, async ({ tab }) => {
  await tab.open();
  await tab.press("Cell Defense");
  await tab.press(/^Hard/);
  await until("the game's link", () => tab.page.url().endsWith("#saved/defense/last"));
  await tab.reload();
  await tab.see(BOARD);
  await tab.seeNo(/^Easy/);
  await tab.page.goBack();
  await tab.see("Where you left off");
});

visit("a reload brings back a drawing, and not the pattern of the link", LAPTOP, async ({ tab }) => {
  await tab.open("#pattern=block");
  await tab.see("Population 4");
  await tab.press("Clear");
  await tab.press(/^Board\. /);
  await tab.see("Population 1");
  await tab.reload();
  await tab.see("Population 1");
  await tab.open("#pattern=block");
  await tab.see("Population 4");
  await tab.press("Earlier 1");
  await tab.see("Population 1");
});

for (const name of ["defense-normal.json", "hacking/06-zero-day.json"]) {
  visit(`the recorded game ${name} ends as on the desktop`, LAPTOP, async ({ tab }) => {
    const file = fileURLToPath(repository(`tests/cases/games/${name}`));
    await tab.open();
    const ending = JSON.parse(await tab.call("replay", readFileSync(file, "utf8")));
    assert.equal(ending.outcome, "won");
    assert.deepEqual(ending, JSON.parse(lifelab("replay", file, "--json")));
  });
}
