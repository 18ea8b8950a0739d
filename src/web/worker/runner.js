// A web worker that runs scripts: it hands the page's messages to a runner, and lets that work.
//
// An error that nothing catches here reaches the page, which then replaces this worker.

import { initSync, receive, takeSlice } from "./lifelab.js";

/** Messages to itself wait behind those of the page, and have no least delay as timers do. */
const turns = new MessageChannel();
let hasTurnComing = false;
/** @type {number | undefined} */
let timer;

function workSoon() {
  if (!hasTurnComing) turns.port2.postMessage(null);
  hasTurnComing = true;
}

/** @type {() => unknown} */
let work;

async function takeTurn() {
  hasTurnComing = false;
  clearTimeout(timer);
  await work();
  const slice = takeSlice();
  const { batch, has_news: hasNews, pause } = slice;
  slice.free();
  if (batch !== undefined) postMessage({ batch, hasNews });
  if (pause === 0) workSoon();
  else if (pause !== undefined) timer = setTimeout(workSoon, pause);
}

// A rejected promise does not reach the page, but a thrown error does.
turns.port1.onmessage = () => takeTurn().catch((error) => setTimeout(() => { throw error; }));

/** @param {WebAssembly.Module} module */
function start(module) {
  const program = initSync({ module });
  // A worker's stack is half of a page's. `promising`, where it exists, gives the call a new one.
  work = Reflect.get(WebAssembly, "promising")?.(program.work) ?? program.work;
}

onmessage = ({ data }) => {
  // The first message is the program.
  if (typeof data !== "string") return start(data);
  receive(data);
  workSoon();
};
