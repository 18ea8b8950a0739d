// The workspace's files in IndexedDB, which all tabs of a site share.
//
// The app cannot wait for the database, so it works on a copy in memory. Each write starts its own
// transaction at once, and tells the other tabs when it is done. A tab may close before that, so
// until then the text also stands in localStorage, which does not make a page wait.

import { leftovers, note, OLD_FILES, unnote, UNSENT } from "./local-storage.js";

const FILES = "files";

/** Milliseconds after which another tab's unsent write counts as left behind. */
const LEFT_AFTER = 2000;

/** @typedef {Uint8Array | undefined} Bytes */

/** @type {IDBDatabase | undefined} */
let database;
let isBlocked = true;
/** @type {BroadcastChannel | undefined} */
let otherTabs;
let changed = () => {};
let writes = 0;
let hasAskedToLast = false;
let hasUnsynced = false;
let hasTriedToLeave = false;

/** @type {Map<string, { bytes: Uint8Array, mark: number }>} */
const files = new Map();
/** @type {Map<string, { mark: number, isNoted: boolean }>} the last write of each file on its way */
const sending = new Map();
/** @type {Map<string, { stored: Bytes, reason: string }>} `stored` is what the database still has */
const failed = new Map();
/** @type {[string, Uint8Array][]} */
let overwritten = [];
/** @type {Set<string>} the files that another tab has changed last */
const fromOtherTabs = new Set();

/** Reads all files. Where the browser forbids storage, they last as long as the tab. */
export async function open() {
  try {
    await connect();
    otherTabs = new BroadcastChannel("lifelab");
    otherTabs.onmessage = ({ data }) => void refresh(data).catch(() => {});
    await refresh();
    isBlocked = false;
  } catch {
    // The app says that nothing is kept.
  }
  takeLeftovers();
  addEventListener("storage", ({ key, newValue, storageArea }) => {
    if (key === null || newValue === null) return;
    setTimeout(() => storageArea?.getItem(key) === newValue && takeLeftovers(key), LEFT_AFTER);
  });
  // A page that the back button brings back has missed its messages.
  addEventListener("pageshow", ({ persisted }) => void (persisted && refresh().catch(() => {})));
}

async function connect() {
  const request = indexedDB.open("lifelab", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES);
  database = await resultOf(request);
  database.onclose = () => (database = undefined);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
function store(mode) {
  if (!database) throw new Error("The browser has closed its storage");
  return database.transaction(FILES, mode).objectStore(FILES);
}

/**
 * Takes over what the database has, except where this tab has something newer.
 * @param {string} [only] one file's path
 */
async function refresh(only) {
  const stored = store("readonly");
  const [keys, values] = await Promise.all([resultOf(stored.getAllKeys(only)), resultOf(stored.getAll(only))]);
  const found = new Map(keys.map((key, place) => [String(key), /** @type {Uint8Array} */ (values[place])]));
  const paths = only ? [only] : [...files.keys(), ...found.keys()];
  if (only && !(found.has(only) && files.has(only))) {
    // Files that came or went together do so here too, or this tab would mend half a workspace.
    const all = new Set((await resultOf(stored.getAllKeys())).map(String));
    const added = [...all].filter((path) => !files.has(path));
    await Promise.all(added.map(async (path) => found.set(path, await resultOf(stored.get(path)))));
    paths.push(...added, ...[...files.keys()].filter((path) => !all.has(path)));
  }
  for (const path of paths) {
    if (sending.has(path) || failed.has(path)) continue;
    if (only && !isSame(read(path), found.get(path))) fromOtherTabs.add(path);
    remember(path, found.get(path));
  }
  changed();
}

/**
 * Moves into the database what a closed tab could not send, and what the first release stored.
 * @param {string} [only] one key of localStorage
 */
function takeLeftovers(only) {
  for (const [path, bytes] of leftovers(UNSENT, only)) {
    if (!sending.has(path) && !failed.has(path)) write(path, bytes);
  }
  for (const [path, bytes] of leftovers(OLD_FILES, only)) {
    // A tab of that release may still be open, and write starters in place of the files it misses.
    const isTaken = files.has(path) && !isSame(read(path), bytes);
    const place = isTaken ? `.lifelab/history/${path}/${Date.now()}-conflict.txt` : path;
    const stored = read(place);
    remember(place, bytes);
    if (!isBlocked) send(place, stored, true, () => unnote(OLD_FILES, path, bytes));
  }
  changed();
}

/**
 * @param {string} path
 * @param {Bytes} bytes
 */
function remember(path, bytes) {
  if (!bytes) files.delete(path);
  else if (!isSame(read(path), bytes)) files.set(path, { bytes, mark: ++writes });
}

/**
 * @param {Bytes} one
 * @param {Bytes} other
 */
function isSame(one, other) {
  return one?.length === other?.length && (one ?? []).every((byte, place) => byte === other?.[place]);
}

/**
 * Puts a file into the database as it is in memory.
 * @param {string} path
 * @param {Bytes} expected what this tab takes the database to hold
 * @param {boolean} isNoted whether localStorage has it meanwhile
 * @param {() => void} done
 */
function send(path, expected, isNoted, done) {
  const [bytes, mark] = [read(path), ++writes];
  const stored = failed.has(path) ? failed.get(path)?.stored : expected;
  sending.set(path, { mark, isNoted });
  const end = (/** @type {string | undefined} */ reason) => {
    if (sending.get(path)?.mark !== mark) return;
    sending.delete(path);
    const hadFailed = failed.delete(path);
    if (reason === undefined) done();
    else failed.set(path, { stored, reason });
    if (hadFailed !== failed.has(path) || overwritten.length > 0) changed();
  };
  try {
    const all = store("readwrite");
    const before = all.get(path);
    if (bytes) all.put(bytes, path);
    else all.delete(path);
    all.transaction.oncomplete = () => {
      const isUnseen = before.result && !isSame(before.result, stored) && !isSame(before.result, bytes);
      if (isUnseen) overwritten.push([path, before.result]);
      otherTabs?.postMessage(path);
      end(undefined);
    };
    all.transaction.onabort = () => end(String(all.transaction.error));
    all.transaction.commit?.();
  } catch (error) {
    // The app is in the middle of its write, and must not be called back from it.
    queueMicrotask(() => end(String(error)));
  }
}

export function isKept() {
  return !isBlocked;
}

/** @param {string} path */
export function read(path) {
  return files.get(path)?.bytes;
}

/** @param {string} path */
export function isFromOtherTab(path) {
  return fromOtherTabs.has(path);
}

/** @param {string} path */
export function exists(path) {
  return files.has(path);
}

/**
 * @param {string} path
 * @param {Bytes} bytes none to delete the file
 */
export function write(path, bytes) {
  const expected = read(path);
  fromOtherTabs.delete(path);
  remember(path, bytes);
  const isNoted = note(path, bytes);
  if (isBlocked) return;
  send(path, expected, isNoted, () => unnote(UNSENT, path, bytes));
  if (!hasAskedToLast) {
    // Without this, a browser that is short of room may delete the site's data.
    hasAskedToLast = true;
    void navigator.storage?.persist?.().catch(() => {});
  }
}

/**
 * The files whose paths start with `prefix` and have no hidden part after it, as JSON: for each
 * its path, its length, and a number that differs after a change.
 * @param {string} prefix
 */
export function list(prefix) {
  const isListed = (/** @type {string} */ path) => path.startsWith(prefix) && !`/${path.slice(prefix.length)}`.includes("/.");
  const listed = [...files].filter(([path]) => isListed(path));
  return JSON.stringify(listed.map(([path, { bytes, mark }]) => [path, bytes.length, mark]));
}

/** The files that the database has refused, as JSON: for each its path and the browser's reason. */
export function unsaved() {
  return JSON.stringify([...failed].map(([path, { reason }]) => [path, reason]));
}

export function retry() {
  if (!database && !isBlocked) void connect().catch(() => {});
  for (const path of failed.keys()) {
    if (!sending.has(path)) write(path, read(path));
  }
}

/** What other tabs had saved, unseen, under this tab's writes since the last call. */
export function takeOverwritten() {
  const taken = overwritten;
  overwritten = [];
  return taken;
}

/** @param {() => void} listener called when a file or the list of unsaved files may have changed */
export function onChange(listener) {
  changed = listener;
}

/** @param {boolean} isUnsynced whether there is work that the class's server has not confirmed */
export function setUnsynced(isUnsynced) {
  hasUnsynced = isUnsynced;
}

/** Whether the browser has asked about such work since the last call. */
export function takeAttemptToLeave() {
  const taken = hasTriedToLeave;
  hasTriedToLeave = false;
  return taken;
}

/** Has the browser ask before it closes a tab with work that is kept nowhere else. */
export function askBeforeLosing() {
  addEventListener("beforeunload", (event) => {
    const isUnsent = [...sending].some(([path, { isNoted }]) => !isNoted && files.has(path));
    const isUnkept = isBlocked && files.size > 0;
    if (failed.size > 0 || isUnsent || isUnkept || hasUnsynced) event.preventDefault();
    hasTriedToLeave = hasUnsynced;
    if (hasUnsynced) changed();
  });
}

/** Safari, and every other browser on an iPad, deletes a site's data after a week without a visit. */
export async function expires() {
  const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrom(e|ium)\/|Android/.test(navigator.userAgent);
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  return isWebKit && !isInstalled && !(await navigator.storage?.persisted?.().catch(() => false));
}
