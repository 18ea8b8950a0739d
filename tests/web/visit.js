// A visit to the site in a fresh profile of Chromium, and a user's moves in one of its tabs.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "playwright-core";
import { SCHOOL_HOST } from "./class-server.js";
import { Site } from "./site.js";

/** Only ends a test that has failed anyway, so it is far beyond what a busy machine needs. */
const PATIENCE = Number(process.env.PATIENCE ?? 180_000);

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true };

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)).find(existsSync);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  timeout: PATIENCE,
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    `--host-resolver-rules=MAP ${SCHOOL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
  ],
});
after(() => browser.close());

/** Tries `look` until it gives something, and gives that. */
export async function until(what, look) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const found = await look();
    if (found) return found;
    assert.ok(Date.now() < deadline, `waited in vain for: ${what}`);
    await pause(50);
  }
}

/** A test on a device. It also fails at any console error and any request to another host. */
export function visit(name, device, body, host = Site) {
  test(name, async () => {
    const site = await host.start();
    const [faults, contexts, tabs] = [[], [], []];
    const newProfile = async (device) => {
      const context = await browser.newContext({ locale: "en-GB", colorScheme: "dark", ...device });
      context.setDefaultTimeout(PATIENCE);
      context.on("weberror", (thrown) => faults.push(thrown.error().stack || thrown.error().message));
      // A site need not have class settings, and the browser reports their absence as an error.
      const isFault = (line) => line.type() === "error" && !line.location().url.endsWith("/class.json");
      context.on("console", (line) => isFault(line) && faults.push(line.text()));
      context.on("request", (request) => {
        if (new URL(request.url()).origin !== site.origin) faults.push(`a request to ${request.url()}`);
      });
      contexts.push(context);
      return context;
    };
    const context = await newProfile(device);
    const newTab = async (profile = context, on = device) => {
      const tab = new Tab(await profile.newPage(), site, on);
      tabs.push(tab);
      return tab;
    };
    const elsewhere = async (on = device) => newTab(await newProfile(on), on);
    try {
      await body({ site, context, faults, newTab, elsewhere, tab: await newTab() });
      assert.deepEqual(faults, []);
    } catch (error) {
      console.log(`Console: ${faults.join("\n")}\nOn screen: ${tabs.map((tab) => tab.lastSeen).join("\n")}`);
      throw error;
    } finally {
      await Promise.all(contexts.map((it) => it.close()));
      await site.stop();
    }
  });
}

/** A text matches a label that is equal to it; a pattern, any label that it is found in. */
const matches = (wanted) => (widget) =>
  typeof wanted === "string" ? widget.label === wanted : wanted.test(widget.label);

class Tab {
  constructor(page, site, device) {
    Object.assign(this, { page, site, device, lastSeen: "", everSeen: new Set() });
  }

  /** Enters an address, and waits for the app. */
  async visit(link = "") {
    await this.page.goto(this.site.url + link);
    await this.started();
  }

  /** The same, as the person who worked here last, or as nobody in particular. */
  async open(link = "") {
    await this.visit(link);
    await this.passGreeting();
  }

  /** Follows a link within the open page. */
  go(link) {
    return this.page.evaluate((link) => (location.hash = link), link);
  }

  async reload() {
    await this.page.reload();
    await this.started();
    await this.passGreeting();
  }

  started() {
    return this.page.locator("#cover").waitFor({ state: "hidden" });
  }

  async passGreeting() {
    const answer = /^(Skip|It is mine|Überspringen|Go on as [^,]*)$/;
    const isOpen = /^(Working as|Arbeitet als) /;
    const { label } = await this.see(new RegExp(`${answer.source}|${isOpen.source}`));
    if (answer.test(label)) await this.press(label);
    await this.see(isOpen);
  }

  /** Types into the text field that has this label. */
  async fill(label, text) {
    const isField = (widget) => widget.role.endsWith("Input") && widget.label.startsWith(label);
    const [left, top, right, bottom] = (await this.settled(isField)).box;
    await this.pressAt((left + right) / 2, (top + bottom) / 2);
    await this.settled((widget) => isField(widget) && widget.focused);
    await this.page.keyboard.type(text);
  }

  /** Calls one of the functions that the program offers to the page. */
  call(name, ...values) {
    const call = async ([name, values]) => {
      const program = await import(`./${document.documentElement.dataset.version}/lifelab.js`);
      return program[name](...values);
    };
    return this.page.evaluate(call, [name, values]);
  }

  /** The widgets of a frame that is drawn after everything done so far. */
  async widgets() {
    await this.call("widgets");
    const all = JSON.parse(await until("a frame", () => this.call("widgets")));
    const widgets = all.filter((widget) => widget.role !== "TextRun");
    // The program lists them in no fixed order.
    widgets.sort((a, b) => a.box[1] - b.box[1] || a.box[0] - b.box[0]);
    this.lastSeen = widgets.map((widget) => widget.label.slice(0, 120)).filter(Boolean).join(" | ");
    widgets.forEach((widget) => this.everSeen.add(widget.label));
    return widgets;
  }

  see(label) {
    return until(label, async () => (await this.widgets()).find(matches(label)));
  }

  /** Waits until a label is gone that this tab has shown, before a reload or since. */
  async seeNo(label) {
    await until(`no ${label}`, async () => !(await this.widgets()).some(matches(label)));
    const wasShown = [...this.everSeen].some((seen) => matches(label)({ label: seen }));
    assert.ok(wasShown, `${label} was never seen, so its going proves nothing`);
  }

  /** A widget that is enabled and has come to rest. */
  async settled(test) {
    let before;
    return until(`${test} at rest`, async () => {
      const widget = (await this.widgets()).filter((it) => it.enabled).findLast(test);
      const rests = widget && String(widget.box) === before;
      before = String(widget?.box);
      return rests && widget;
    });
  }

  async press(label) {
    await this.see(label);
    const [left, top, right, bottom] = (await this.settled(matches(label))).box;
    await this.pressAt((left + right) / 2, (top + bottom) / 2);
  }

  /** Clicks or taps. */
  async pressAt(x, y) {
    if (this.device.hasTouch) await this.page.touchscreen.tap(x, y);
    else await this.page.mouse.click(x, y);
  }

  /** Puts a text in place of all that the editor holds, key by key. Lines would be indented. */
  async retype(line) {
    // The editor's box holds the whole text, also what is scrolled out of sight.
    const [left, top] = (await this.settled(matches(/^Code of/))).box;
    await this.pressAt(left + 80, top + 12);
    await this.settled((widget) => widget.focused && widget.label.startsWith("Code of"));
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.type(line);
  }

  /** Waits until the editor shows this text. */
  shows(code) {
    const holds = (widget) => widget.label.startsWith("Code of") && widget.value === code;
    return until(`in the editor: ${code}`, async () => (await this.widgets()).some(holds));
  }

  /** Presses a button that saves a file, and gives the file. */
  async download(label) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(label)]);
    return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
  }

  /** Presses a button that asks for a file, and answers with one, or with a folder's path. */
  async upload(label, file) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(label)]);
    await chooser.setFiles(typeof file === "string" ? file : { mimeType: "text/plain", ...file });
  }

  /** Writes files into the workspace, for the next visit. */
  async store(files) {
    const put = async (files) => {
      const storage = await import(`./${document.documentElement.dataset.version}/storage.js`);
      files.forEach(([path, text]) => storage.write(path, new TextEncoder().encode(text)));
    };
    await this.page.evaluate(put, Object.entries(files));
    const holds = (stored) => Object.entries(files).every(([path, text]) => stored[path] === text);
    await until("the stored files", async () => holds(await this.database()));
  }

  /** By path, the texts in the browser's database. */
  database() {
    return this.page.evaluate(async () => {
      const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await result(indexedDB.open("lifelab"));
      const files = database.transaction("files").objectStore("files");
      const [paths, values] = await Promise.all([result(files.getAllKeys()), result(files.getAll())]);
      database.close();
      return Object.fromEntries(paths.map((path, place) => [path, new TextDecoder().decode(values[place])]));
    });
  }

  /** What the browser's database holds for a file of the workspace. */
  async stored(path) {
    return (await this.database())[path];
  }
}
