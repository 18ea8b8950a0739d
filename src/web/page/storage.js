// The workspace's files in localStorage, one entry a file. All tabs of a site share them.

const PREFIX = "lifelab/";

/** `undefined` where the browser forbids storage. Files then last as long as the tab. */
const kept = (() => {
  try {
    return window.localStorage ?? undefined;
  } catch {
    return undefined;
  }
})();

/** @type {Map<string, string>} */
const passing = new Map();

export function isKept() {
  return kept !== undefined;
}

/** @param {string} path */
export function get(path) {
  return kept ? kept.getItem(PREFIX + path) : passing.get(path);
}

/**
 * @param {string} path
 * @param {string} value
 * @returns {boolean} false if there is no room; the old value then stays
 */
export function set(path, value) {
  try {
    if (kept) kept.setItem(PREFIX + path, value);
    else passing.set(path, value);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} path */
export function remove(path) {
  kept?.removeItem(PREFIX + path);
  passing.delete(path);
}

export function paths() {
  if (!kept) return [...passing.keys()];
  const ours = Object.keys(kept).filter((key) => key.startsWith(PREFIX));
  return ours.map((key) => key.slice(PREFIX.length));
}

/** @param {() => void} changed called when another tab may have changed a file */
export function onOutsideChange(changed) {
  addEventListener("storage", changed);
  // A page that the back button brings back has missed its events.
  addEventListener("pageshow", changed);
}

/** @param {() => boolean} wouldLoseWork if true when the tab closes, the browser asks first */
export function askBeforeLosing(wouldLoseWork) {
  addEventListener("beforeunload", (event) => {
    if (wouldLoseWork()) event.preventDefault();
  });
}
