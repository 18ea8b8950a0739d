// A real text area over the whole screen, for typing code on an on-screen keyboard.

import { element } from "./elements.js";

const INDENT = "    ";

/** Pixels that stay in view beside the caret. */
const SIDE_ROOM = 40;

/** What phone keyboards hide two pages deep, the most needed first. */
const SYMBOLS = ["{", "}", "(", ")", ";", "=", '"', ".", ",", "_", "[", "]", "<", ">", "!", "&&", "||", "+", "-", "*", "/", "%", "#", ":"];

/** @type {HTMLElement} */
let panel;
/** @type {HTMLTextAreaElement} */
let area;
/** @type {HTMLElement} */
let numbers;
/** @type {HTMLButtonElement} */
let done;

/** Whether fingers are the main way to point here. A laptop with a touch screen has real keys. */
export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

/**
 * @param {string} title
 * @param {string} doneLabel
 * @param {string} text
 * @param {number} cursor in UTF-16 units
 * @param {(text: string) => void} changed
 */
export function open(title, doneLabel, text, cursor, changed) {
  element("typing-title", HTMLElement).textContent = title;
  done.textContent = doneLabel;
  area.value = text;
  area.oninput = () => {
    numberLines();
    revealCaret();
    changed(area.value);
  };
  panel.hidden = false;
  numberLines();
  fitAboveKeyboard();
  area.setSelectionRange(cursor, cursor);
  area.focus();
  const line = text.slice(0, cursor).split("\n").length;
  area.scrollTop = line * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 3;
}

export function isOpen() {
  return !panel.hidden;
}

export function close() {
  panel.hidden = true;
  element("app", HTMLCanvasElement).focus();
}

function numberLines() {
  numbers.textContent = area.value.split("\n").map((_, index) => index + 1).join("\n");
  numbers.scrollTop = area.scrollTop;
}

/** On iOS the keyboard covers the page and does not shrink it. */
function fitAboveKeyboard() {
  if (!visualViewport) return;
  panel.style.top = `${visualViewport.offsetTop}px`;
  panel.style.height = `${visualViewport.height}px`;
}

/** A browser scrolls to the caret after its own typing, but not after a script's. */
function revealCaret() {
  const style = getComputedStyle(area);
  const lines = area.value.slice(0, area.selectionEnd).split("\n");
  const lineHeight = parseFloat(style.lineHeight);
  const top = parseFloat(style.paddingTop) + (lines.length - 1) * lineHeight;
  area.scrollTop = clamp(area.scrollTop, top + 2 * lineHeight - area.clientHeight, top - lineHeight);

  const ruler = document.createElement("canvas").getContext("2d");
  if (!ruler) return;
  ruler.font = `${style.fontSize} ${style.fontFamily}`;
  const left = parseFloat(style.paddingLeft) + ruler.measureText(lines.pop() ?? "").width;
  area.scrollLeft = clamp(area.scrollLeft, left + SIDE_ROOM - area.clientWidth, left - 2 * SIDE_ROOM);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.max(least, Math.min(value, most));
}

/** @param {string} text */
function insert(text) {
  area.focus();
  // Only this old command keeps the browser's undo working.
  if (!document.execCommand("insertText", false, text)) {
    area.setRangeText(text, area.selectionStart, area.selectionEnd, "end");
    area.dispatchEvent(new Event("input"));
  }
}

function lineBeforeCursor() {
  return area.value.slice(0, area.selectionStart).split("\n").pop() ?? "";
}

/** @param {string} symbol */
function type(symbol) {
  const line = lineBeforeCursor();
  if (symbol === "}" && line.trim() === "" && line.endsWith(INDENT)) {
    area.selectionStart -= INDENT.length;
  }
  insert(symbol);
}

/** @param {InputEvent} event */
function keepCodePlain(event) {
  if (event.inputType === "insertLineBreak") {
    const line = lineBeforeCursor();
    const indent = line.slice(0, line.length - line.trimStart().length);
    event.preventDefault();
    insert(`\n${indent}${/[{([]\s*$/.test(line) ? INDENT : ""}`);
  } else if (event.inputType === "insertText" && /^[“”„]$/.test(event.data ?? "")) {
    // Phones curl the quotes as they are typed.
    event.preventDefault();
    insert('"');
  }
}

/**
 * @param {string} label
 * @param {string} symbol
 */
function addKey(label, symbol) {
  const key = document.createElement("button");
  key.textContent = label;
  // If the key took the focus, the keyboard would close.
  key.onmousedown = (event) => event.preventDefault();
  key.onclick = () => type(symbol);
  element("typing-keys", HTMLElement).append(key);
}

/** The program imports this file in web workers too, so only this function may look for the page. */
export function install() {
  panel = element("typing", HTMLElement);
  area = element("typing-text", HTMLTextAreaElement);
  numbers = element("typing-numbers", HTMLElement);
  done = element("typing-done", HTMLButtonElement);
  addKey("Tab", INDENT);
  for (const symbol of SYMBOLS) addKey(symbol, symbol);
  done.onclick = close;
  area.onscroll = () => (numbers.scrollTop = area.scrollTop);
  area.addEventListener("beforeinput", keepCodePlain);
  visualViewport?.addEventListener("resize", () => {
    fitAboveKeyboard();
    if (isOpen()) revealCaret();
  });
  visualViewport?.addEventListener("scroll", fitAboveKeyboard);
}
