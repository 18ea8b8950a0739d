// Two periods of a live class: a teacher and three students, and nobody handles a file.

import assert from "node:assert/strict";
import { ClassServer } from "./class-server.js";
import { lifelab } from "./desktop.js";
import { WARM_UP } from "./scripts.js";
import { LAPTOP, visit } from "./visit.js";

const COUNTS_ITSELF = WARM_UP.replace(' - game.count("alive", x, y, 1, 1)', "");
const COMMENT = "Is <b>(x, y)</b> its own neighbour?";
const STEP_0 = /^Code of 00_/;

const dashed = (words) => words.replaceAll(" ", "-");

async function openClass(teacher, server) {
  await teacher.visit(`#teach/${dashed(server.key)}`);
  await teacher.press("Let students in");
  await teacher.see(/^QR code/);
  assert.ok(!teacher.page.url().includes(dashed(server.key)), "the key stays in the address");
  return (await teacher.see(/\b\d{3} ?\d{3}$/)).label.match(/\d{3} ?\d{3}$/)[0].replace(" ", "");
}

async function knock(student, code, name) {
  await student.visit(`#join/${code}`);
  await student.fill("Your name", name);
  await student.press("Ask to be let in");
  await student.see("Wait until your teacher lets you in");
}

async function write(student, code) {
  await student.retype(code);
  await student.shows(code);
}

async function firstPeriod(server, elsewhere) {
  const teacher = await elsewhere();
  const code = await openClass(teacher, server);
  assert.equal(await teacher.page.evaluate(() => isSecureContext), false);
  const students = [await elsewhere(), await elsewhere(), await elsewhere()];
  const [a, b, c] = students;
  for (const [place, student] of students.entries()) await knock(student, code, `Student ${"ABC"[place]}`);
  await teacher.press("Let in 3 new students");
  assert.doesNotMatch(teacher.lastSeen, /Student [ABC]/, "the projector shows a name");
  const cards = [];
  for (const student of students) {
    cards.push((await student.see(/^([a-z]+ ){5}[a-z]+$/)).label);
    await student.press("I have written it down");
    await student.see(STEP_0);
  }

  await write(a, `${COUNTS_ITSELF} // A`);
  await write(b, `${COUNTS_ITSELF} // B`);
  await write(c, `${WARM_UP} // C`);
  await teacher.press("To the teacher's view");
  await teacher.see(/^Student C, Step 0.*Checks 7\/7/);
  await teacher.press(/^Problems/);
  await teacher.see(/^2 students: A cell does not count itself/);
  await teacher.press("Show on the projector");
  await teacher.see(/^Got: /);
  await teacher.seeNo(/Student [AB]/);
  await teacher.press("To the teacher's view");

  await teacher.press("Student A");
  await teacher.press(/^Line 1: .*\/\/ A$/);
  await teacher.settled((widget) => widget.role.endsWith("Input") && widget.focused);
  await teacher.page.keyboard.type(COMMENT);
  await teacher.press("Send the comment");
  await a.see(COMMENT);
  await write(a, `${WARM_UP} // A`);
  await teacher.see(/^Line 1: .*1, 1\).*\/\/ A$/);

  await teacher.page.goBack();
  await teacher.see("3 of 3 here");

  for (const student of students) await student.see(/^On the server/);
  assert.ok(!b.everSeen.has(COMMENT), "another student sees the comment");
  for (const tab of [teacher, ...students]) await tab.page.context().close();
  return cards;
}

async function secondPeriod(server, elsewhere, cards) {
  const [teacher, a, b, c] = [await elsewhere(), await elsewhere(), await elsewhere(), await elsewhere()];
  const code = await openClass(teacher, server);
  await a.visit(`#card/${dashed(cards[0])}`);
  await a.shows(`${WARM_UP} // A`);
  await a.see(COMMENT);
  assert.ok(!a.page.url().includes(dashed(cards[0])), "the card stays in the address");
  await b.visit();
  await b.press("I have a card");
  await b.fill("", cards[1].toUpperCase());
  await b.press("Join");
  await b.shows(`${COUNTS_ITSELF} // B`);
  await knock(c, code, "student c");
  await teacher.press("Show the names to let them in");
  await teacher.press("Let in 1 student");
  await c.shows(`${WARM_UP} // C`);
  await c.page.context().close();

  for (const player of [a, b]) {
    await player.press("Home");
    await player.press(/^Play across the class/);
  }
  await a.press(/^Conquest.*turns/);
  await a.press("Offer the match");
  await b.press("Accept");
  await teacher.press("To the teacher's view");
  await teacher.press(/^Matches/);
  await teacher.press("Watch");
  await a.press(/^Done/);
  await b.reload();
  await b.press(/^Done/);
  for (const tab of [a, b, teacher]) await tab.see(/^Turn 2 of/);
  await b.press("Resign");
  await b.press("Yes, resign");
  await a.see("Student B (Orange) has resigned.");
}

visit(
  "a class joins, gets help, finds its work next week on other machines, and plays",
  LAPTOP,
  async ({ site, elsewhere }) => {
    const cards = await firstPeriod(site, elsewhere);
    await site.stop();
    await site.listen();
    await secondPeriod(site, elsewhere, cards);
  },
  ClassServer,
);

visit(
  "two tabs work on while the server is away, ask before closing, and catch up",
  LAPTOP,
  async ({ site, tab, newTab, elsewhere, faults }) => {
    const { card } = JSON.parse(lifelab("class", "add", "7b", "Student A", "--data", site.data, "--json")).students[0];
    await tab.visit(`#card/${dashed(card)}`);
    await write(tab, "// first tab");
    const second = await newTab();
    await second.open("#step=0");
    await second.shows("// first tab");
    await site.stop();
    await second.see(/^No connection/);
    await write(second, "// second tab, without the server");
    await tab.shows("// second tab, without the server");

    const asked = second.page.waitForEvent("dialog");
    await second.page.close({ runBeforeUnload: true });
    await (await asked).dismiss();
    await second.press("Save a hand-in");
    assert.match((await second.download("Save the file")).buffer.toString(), /without the server/);

    await site.listen(site.port);
    for (const open of [tab, second]) await open.see(/^On the server/);
    const home = await elsewhere();
    await home.visit(`#card/${dashed(card)}`);
    await home.shows("// second tab, without the server");
    assert.doesNotMatch(home.lastSeen, /changed in two places/);
    // The browser logs each call that has found no server.
    faults.splice(0, Infinity, ...faults.filter((line) => !/net::ERR_/.test(line)));
  },
  ClassServer,
);
