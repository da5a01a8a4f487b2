// The game's page: a transcript, an input line and buttons. The server words every screen and
// names every action, so there are no rules or story here.

import { byId, draw, element } from "./draw.js";
import { Link } from "./link.js";

/** @typedef {import("./link.js").Button} Button */

const MOST_BLOCKS = 600;
const MOST_HISTORY = 100;
const COMPASS = ["north", "east", "south", "west"];

const transcript = byId("transcript");
const actions = byId("actions");
const input = /** @type {HTMLInputElement} */ (byId("line"));
const link = new Link(show, showState);

/** @type {string[]} */
const history = [];
let historyIndex = 0;
/** @type {Button[]} */
let buttons = [];

/**
 * @param {import("./link.js").Frame} frame
 * @returns {void}
 */
function show(frame) {
  append(frame.blocks.slice(-MOST_BLOCKS).map(draw), frame.ok !== undefined);
  if (frame.screen === undefined) return;
  const type = frame.screen === "password" ? "password" : "text";
  // Half a password must not come into view when the prompt changes.
  if (input.type === "password" && type === "text") input.value = "";
  input.type = type;
  byId("scores").setAttribute("href", `/board?from-game${link.code ? `&code=${encodeURIComponent(link.code)}` : ""}`);
  byId("prompt").textContent = frame.prompt ?? "";
  showButtons(frame.buttons ?? []);
}

/**
 * @param {HTMLElement[]} blocks
 * @param {boolean} isWanted A notice does not pull away somebody who has scrolled back to read.
 * @returns {void}
 */
function append(blocks, isWanted) {
  const isAtEnd = transcript.scrollHeight - transcript.scrollTop - transcript.clientHeight < 60;
  transcript.append(...blocks);
  while (transcript.childElementCount > MOST_BLOCKS) transcript.firstElementChild?.remove();
  if (isWanted || isAtEnd) scrollToEnd();
}

/** @returns {void} */
function scrollToEnd() {
  transcript.scrollTop = transcript.scrollHeight;
}

/**
 * @param {Button[]} open
 * @returns {void}
 */
function showButtons(open) {
  // Redrawing the same buttons would lose a press in progress, and a screen reader's place.
  if (JSON.stringify(open) === JSON.stringify(buttons)) return;
  buttons = open;
  const hadFocus = actions.contains(document.activeElement);
  const rowOf = (/** @type {Button} */ { group }) => (COMPASS.includes(group) ? "compass" : group);
  const rows = ["compass", "main", "spell", "more"].map((row) =>
    element("div", row, ...open.filter((button) => rowOf(button) === row).map(drawButton)),
  );
  actions.replaceChildren(...rows.filter((row) => row.hasChildNodes()));
  if (hadFocus) actions.focus();
  showHint();
}

/**
 * @param {Button} button
 * @returns {HTMLElement}
 */
function drawButton({ label, command, group, key }) {
  const button = element("button", group, label);
  button.onclick = () => send(command);
  if (key) {
    button.setAttribute("aria-keyshortcuts", key);
    button.appendChild(element("kbd", "", key)).setAttribute("aria-hidden", "true");
  }
  return button;
}

/** @returns {void} */
function showHint() {
  const hasKeys = buttons.some((button) => button.key) && matchMedia("(hover: hover)").matches;
  const isTyping = document.activeElement === input;
  const hint = isTyping ? "Press Esc to play with single keys" : "Single keys play. Press Enter to type";
  input.placeholder = hasKeys ? hint : "";
}

/**
 * @param {import("./link.js").State} state
 * @returns {void}
 */
function showState(state) {
  const words = { connected: link.name ?? "Connected", reconnecting: "Reconnecting\u2026", ended: "Disconnected" };
  const status = byId("status");
  if (status.textContent !== words[state]) status.textContent = words[state];
  status.className = state === "connected" ? "" : "down";
  if (state === "connected") return;
  showButtons([]);
  actions.replaceChildren();
  if (state === "ended") {
    const again = element("button", "", "Connect again");
    again.onclick = () => {
      showState("reconnecting");
      link.connect();
      input.focus();
    };
    actions.append(element("div", "main", again));
  }
}

/**
 * @param {string} line
 * @returns {boolean} Whether it went.
 */
function send(line) {
  if (!link.send(line)) return false;
  const typed = element("p", "typed", input.type === "password" && line ? "\u2022".repeat(6) : line);
  typed.setAttribute("aria-hidden", "true");
  append([typed], true);
  return true;
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function onKeyInInput(event) {
  if (event.key === "Escape") actions.focus();
  if (input.type === "password" || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  const step = event.key === "ArrowUp" ? -1 : 1;
  historyIndex = Math.max(0, Math.min(history.length, historyIndex + step));
  input.value = history[historyIndex] ?? "";
}

/**
 * Outside the input line, a button's key presses it, and other typing goes to the line.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function onKeyElsewhere(event) {
  const button = buttons.find(({ key }) => key === event.key.toLowerCase());
  const isOnControl = event.target instanceof Element && event.target.matches("button, a");
  if (button) {
    event.preventDefault();
    // A held key would walk into a fight and lose it before the player could let go.
    if (!event.repeat) send(button.command);
  } else if (event.key === "Enter" && !isOnControl) {
    event.preventDefault();
    input.focus();
  } else if (/^\S$/u.test(event.key) && !buttons.some(({ key }) => key)) {
    input.focus();
  }
}

byId("entry").onsubmit = (event) => {
  event.preventDefault();
  const line = input.value;
  // While the link is down, the line stays where it was typed.
  if (!send(line)) return;
  if (input.type !== "password" && line && line !== history.at(-1)) history.push(line);
  history.splice(0, history.length - MOST_HISTORY);
  historyIndex = history.length;
  input.value = "";
};
document.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  (event.target === input ? onKeyInInput : onKeyElsewhere)(event);
};
input.onfocus = input.onblur = showHint;
// The transcript shrinks when buttons or a phone's keyboard appear.
new ResizeObserver(scrollToEnd).observe(transcript);
link.connect();
