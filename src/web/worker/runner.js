// A web worker that runs scripts: it hands the page's messages to a runner, and lets that work.
//
// An error that nothing catches here reaches the page, which then replaces this worker.

import { handle, initSync, work } from "./lifelab.js";

/** Messages to itself wait behind those of the page, and have no least delay as timers do. */
const turns = new MessageChannel();
let hasTurnComing = false;
/** @type {number | undefined} */
let timer;

function workSoon() {
  if (!hasTurnComing) turns.port2.postMessage(null);
  hasTurnComing = true;
}

turns.port1.onmessage = () => {
  hasTurnComing = false;
  clearTimeout(timer);
  const slice = work();
  const { batch, has_news: hasNews, pause } = slice;
  slice.free();
  if (batch !== undefined) postMessage({ batch, hasNews });
  if (pause === 0) workSoon();
  else if (pause !== undefined) timer = setTimeout(workSoon, pause);
};

onmessage = ({ data }) => {
  // The first message is the program.
  if (typeof data !== "string") return void initSync({ module: data });
  handle(data);
  workSoon();
};
