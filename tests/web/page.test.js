// The page around the app: loading, failing in words, working offline, and updating.

import assert from "node:assert/strict";
import { LAPTOP, until, visit } from "./visit.js";

const withoutWebGl = () => (HTMLCanvasElement.prototype.getContext = () => null);

const isKeptOffline = (tab) => tab.page.evaluate(() => navigator.serviceWorker.controller?.state === "activated");

visit("the page shows its progress while the program loads", LAPTOP, async ({ site, tab }) => {
  let sendRest;
  site.sendProgram = (response, bytes) => {
    const half = Math.floor(bytes.length / 2);
    response.write(bytes.subarray(0, half));
    site.sendProgram = (later) => later.end(bytes);
    sendRest = () => response.end(bytes.subarray(half));
  };
  await tab.page.goto(site.url);
  const share = () => tab.page.locator("#progress").evaluate((bar) => bar.value);
  await until("half a bar", async () => Math.abs((await share()) - 0.5) < 0.1);
  sendRest();
  await tab.started();
  await tab.see(/Cell Defense/);
});

visit("without WebGL the page says so", LAPTOP, async ({ site, context, tab }) => {
  await context.addInitScript(withoutWebGl);
  await tab.page.goto(site.url);
  await tab.page.getByText("lifelab draws with WebGL").waitFor();
});

visit("the page speaks the browser's language", { ...LAPTOP, locale: "de-AT" }, async ({ site, context, tab }) => {
  await context.addInitScript(withoutWebGl);
  await tab.page.goto(site.url);
  await tab.page.getByText("lifelab zeichnet mit WebGL").waitFor();
});

visit("the app speaks the browser's language", { ...LAPTOP, locale: "de-AT" }, async ({ tab }) => {
  await tab.open("#step=6");
  await tab.see(/Lass die Gegner marschieren/);
});

visit("a login page in place of the program can be retried", LAPTOP, async ({ site, tab }) => {
  const send = site.sendProgram;
  site.sendProgram = (response) => response.end("<html>Please log in to the school's network");
  await tab.page.goto(site.url);
  await tab.page.getByText("could not be loaded").waitFor();
  site.sendProgram = send;
  await tab.page.getByRole("button", { name: "Start again" }).click();
  await tab.started();
  await tab.see(/Cell Defense/);
});

visit("after one visit the site works without its host", LAPTOP, async ({ site, context, tab, newTab }) => {
  await tab.open();
  await until("the offline copy", () => isKeptOffline(tab));
  await site.stop();
  const later = await newTab();
  await (await context.newCDPSession(later.page)).send("Network.clearBrowserCache");
  await later.open("index.html?from=class#mode=life");
  await later.see("Home");
});

visit("a new version is picked up, and works offline too", LAPTOP, async ({ site, tab }) => {
  const version = () => tab.page.locator("html").getAttribute("data-version");
  await tab.open();
  await until("the offline copy", () => isKeptOffline(tab));
  site.renamed = "app-newer";
  await tab.reload();
  const isStored = async () => {
    const cacheName = (await caches.keys()).find((name) => name.endsWith("app-newer"));
    return cacheName && Boolean(await caches.match("index.html", { cacheName }));
  };
  await until("the new version", () => tab.page.evaluate(isStored));
  await site.stop();
  await tab.reload();
  await tab.see(/Cell Defense/);
  assert.equal(await version(), "app-newer");
});
