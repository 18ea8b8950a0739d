// The address bar, which always holds a link to the open place.

export function base() {
  return location.origin + location.pathname;
}

export function link() {
  return location.hash;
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
