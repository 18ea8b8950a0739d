// The address bar, which always holds a link to the open place.

export function base() {
  return location.origin + location.pathname;
}

/** The address of the class server that the page is from. A static host does not mark its page. */
export function server() {
  return document.documentElement.dataset.server ? base().replace(/\/[^/]*$/, "") : undefined;
}

/** A link with a card or a key, which has left the address bar before the app could read it. */
let secretLink = "";

/** Call it first of all, so that no secret stands on the screen while the program loads. */
export function hideSecret() {
  if (!/^#(card|teach)\//.test(location.hash)) return;
  secretLink = location.hash;
  show("", false);
}

export function link() {
  const link = location.hash || secretLink;
  secretLink = "";
  return link;
}

/**
 * @param {string} link
 * @param {boolean} isNewPlace whether the back button should lead to the place before
 */
export function show(link, isNewPlace) {
  const address = location.pathname + location.search + link;
  if (isNewPlace) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}

/** @param {() => void} moved called when the user goes back or forward, or enters another link */
export function onMove(moved) {
  addEventListener("hashchange", moved);
}
