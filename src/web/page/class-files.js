// The class's settings on the site's host: `class.json` beside the site, or the file that a link names.

/** Milliseconds for which a silent host may hold up the start. */
const PATIENCE = 10_000;

/** What `?class=NAME` or `#class=NAME` names. */
export const linked =
  new URLSearchParams(location.search).get("class") ?? new URLSearchParams(location.hash.slice(1)).get("class");

/**
 * @param {string} address
 * @returns {Promise<Uint8Array | undefined>} no bytes if the host has no such file, and nothing if
 *   there is no telling, as without a network
 */
async function download(address) {
  try {
    const url = new URL(address, location.href);
    if (url.origin !== location.origin) return undefined;
    const response = await fetch(url, { mode: "same-origin", cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });
    if (response.status === 404) return new Uint8Array();
    const bytes = new Uint8Array(await response.arrayBuffer());
    // Web filters and some hosts answer every address with a page of their own.
    const isPage = /^\s*</.test(new TextDecoder().decode(bytes));
    return response.ok && !isPage ? bytes : undefined;
  } catch {
    return undefined;
  }
}

export function downloadClassFiles() {
  return Promise.all([download("class.json"), linked ? download(linked) : undefined]);
}
