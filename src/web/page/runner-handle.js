// The page's end of a web worker that runs scripts. `service/worker.rs` drives it.

/** @type {WebAssembly.Module | undefined} */
let program;

/**
 * Workers get the program as it is compiled here, so none of them downloads or compiles it again.
 * @param {WebAssembly.Module} compiled
 */
export function shareWithRunners(compiled) {
  program = compiled;
}

export class RunnerHandle {
  /** @param {() => void} wake Called when there is news, and after a crash. */
  constructor(wake) {
    /** @type {string[]} */
    this.batches = [];
    this.hasCrashed = false;
    this.worker = new Worker(new URL("runner.js", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }) => {
      this.batches.push(data.batch);
      if (data.hasNews) wake();
    };
    this.worker.onerror = this.worker.onmessageerror = (/** @type {Event} */ event) => {
      // Otherwise the page would take the worker's error for its own.
      event.preventDefault();
      this.hasCrashed = true;
      this.stop();
      wake();
    };
    this.worker.postMessage(program);
  }

  /** @param {string} message */
  post(message) {
    this.worker.postMessage(message);
  }

  /** The oldest batch of replies, if there is one. After the last before a crash, it throws. */
  next() {
    if (this.hasCrashed && this.batches.length === 0) throw new Error("The runner has crashed.");
    return this.batches.shift();
  }

  stop() {
    this.worker.terminate();
  }
}
