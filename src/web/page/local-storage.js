// Files in localStorage, one entry a file, on their way into the database.

/** Where the first release kept the workspace. */
export const OLD_FILES = "lifelab/";

/** Writes that the database has not confirmed yet. */
export const UNSENT = "lifelab-unsent/";

/** In bytes. All of localStorage has about five million characters. */
const LARGEST = 1 << 20;

/** The first character of a value says how the file is spelt in the rest. */
const TEXT = "t";
const BASE64 = "b";

/** `undefined` where the browser forbids it. */
const storage = (() => {
  try {
    return window.localStorage ?? undefined;
  } catch {
    return undefined;
  }
})();

/** @param {Uint8Array} bytes */
function spelt(bytes) {
  try {
    return TEXT + new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return BASE64 + btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }
}

/**
 * A value that something else wrote counts as its own text, so it shows up as a damaged file.
 * @param {string} value
 */
function bytesOf(value) {
  try {
    if (value.startsWith(BASE64)) return Uint8Array.from(atob(value.slice(1)), (letter) => letter.charCodeAt(0));
  } catch {
    // It is no Base64.
  }
  return new TextEncoder().encode(value.startsWith(TEXT) ? value.slice(1) : value);
}

/**
 * Keeps an unsent write in place of any earlier one of that file.
 * @param {string} path
 * @param {Uint8Array | undefined} bytes
 * @returns {boolean} whether there was room
 */
export function note(path, bytes) {
  storage?.removeItem(UNSENT + path);
  if (!storage || !bytes || bytes.length > LARGEST) return false;
  try {
    storage.setItem(UNSENT + path, spelt(bytes));
    return true;
  } catch {
    return false;
  }
}

/**
 * Drops an entry that the database has, unless another tab has changed it since.
 * @param {string} prefix
 * @param {string} path
 * @param {Uint8Array | undefined} bytes
 */
export function unnote(prefix, path, bytes) {
  const value = storage?.getItem(prefix + path);
  if (typeof value === "string" && bytes && spelt(bytesOf(value)) === spelt(bytes)) storage?.removeItem(prefix + path);
}

/**
 * @param {string} prefix
 * @param {string} [only] one key
 * @returns {[string, Uint8Array][]}
 */
export function leftovers(prefix, only) {
  const keys = Object.keys(storage ?? {}).filter((key) => key.startsWith(prefix) && key === (only ?? key));
  return keys.map((key) => [key.slice(prefix.length), bytesOf(storage?.getItem(key) ?? "")]);
}
