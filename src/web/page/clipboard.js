// Copying on plain http, where a page has no clipboard API. What it does have is the copy event.

/** @type {ClipboardEvent | undefined} the last that the user has caused */
let usersEvent;
/** @type {string | undefined} what a button is copying at this moment */
let buttonsText;

export function install() {
  for (const type of /** @type {const} */ (["copy", "cut"])) {
    addEventListener(type, take, { capture: true });
  }
}

/** @param {ClipboardEvent} event */
function take(event) {
  if (buttonsText === undefined) {
    usersEvent = event;
  } else {
    fill(event, buttonsText);
    event.stopImmediatePropagation();
  }
}

/**
 * @param {ClipboardEvent} event
 * @param {string} text
 */
function fill(event, text) {
  event.clipboardData?.setData("text/plain", text);
  event.preventDefault();
}

export function hasApi() {
  return isSecureContext;
}

/** @param {string} text */
export function copy(text) {
  if (usersEvent && usersEvent.eventPhase !== Event.NONE) return fill(usersEvent, text);
  buttonsText = text;
  // Safari copies only while something is selected.
  if (!document.execCommand("copy")) {
    const span = document.body.appendChild(document.createElement("span"));
    span.textContent = text;
    span.style.cssText = "position: fixed; opacity: 0; user-select: text; -webkit-user-select: text";
    getSelection()?.selectAllChildren(span);
    document.execCommand("copy");
    span.remove();
  }
  buttonsText = undefined;
}
