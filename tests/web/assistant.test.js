// The assistant in a browser, against a chat server on this machine that waits for the test.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { LAPTOP, until, visit } from "./visit.js";

const KEY = "sk-made-up-for-tests";
const OPEN_TO_ALL = { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "authorization, content-type" };
const event = (content) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`;

async function startServer() {
  const calls = [];
  const server = createServer(async (request, response) => {
    if (request.method === "OPTIONS") return response.writeHead(204, OPEN_TO_ALL).end();
    calls.push({ headers: request.headers, body: await json(request), response });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, calls, url: `http://127.0.0.1:${server.address().port}/v1` };
}

visit("the assistant streams, hangs up when stopped, follows no redirect and stores no key", LAPTOP, async ({ tab, faults }) => {
  const { server, calls, url } = await startServer();
  const ask = async () => {
    await tab.press("Ask");
    return until("a request", () => calls.shift());
  };
  try {
    await tab.open();
    await tab.store({ "class.json": JSON.stringify({ version: 1, assistant: { url } }) });
    await tab.open("?again#step=6");
    await tab.press("Settings");
    await tab.fill("Key, if", KEY);
    await tab.press("Save");
    await tab.see(/settings are saved/);
    await tab.page.keyboard.press("Escape");
    await tab.seeNo(/^Key, if/);
    await tab.press("Assistant");
    await tab.fill("Your question", "Why?");

    const first = await ask();
    assert.equal(first.headers.authorization, `Bearer ${KEY}`);
    assert.match(first.body.messages.at(-1).content, /My question: Why\?/);
    first.response.writeHead(200, { ...OPEN_TO_ALL, "Content-Type": "text/event-stream" });
    first.response.write(event("Look at the gap.\n```\nsecret\n"));
    await tab.see(/Look at the gap\.\s+\[Code withheld/);
    await tab.press("Stop");
    await until("the connection to close", () => first.response.destroyed);

    (await ask()).response.writeHead(307, { ...OPEN_TO_ALL, Location: `${url}/elsewhere` }).end();
    await tab.see(/points to another address/);

    (await ask()).response.writeHead(200, OPEN_TO_ALL).end(`${event("All is well.")}data: [DONE]\n\n`);
    await tab.see("All is well.");
    const everything = async () => JSON.stringify([await tab.database(), await tab.page.evaluate(() => ({ ...localStorage }))]);
    await until("the stored answer", async () => (await everything()).includes("All is well"));
    const stored = await everything();
    assert.ok(!stored.includes(KEY) && !stored.includes("secret"));
    assert.deepEqual(calls, []);

    await tab.fill("Your question", "And then?");
    await ask();
    await tab.reload();
    await tab.press("Assistant");
    await tab.see("And then?");
    // Requests to this server are the only ones that may leave the site.
    faults.splice(0, Infinity, ...faults.filter((fault) => !fault.startsWith(`a request to ${url}/`)));
  } finally {
    server.close();
    server.closeAllConnections();
  }
});
