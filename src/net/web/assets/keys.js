// Handles keys by the same rule as the full screen. While the input line is closed, a move's key
// acts at once and any other character opens the line.

import { byId } from "./draw.js";

/**
 * @param {import("./controls.js").Controls} controls
 * @param {import("./line.js").Line} line
 * @param {import("./presses.js").Presses} presses
 * @returns {void}
 */
export function listenToKeys(controls, line, presses) {
  // Pasted or dictated text comes with no key.
  addEventListener("input", () => presses.noteTyping());
  document.onpaste = () => {
    if (!byId("entry").hidden) line.open();
  };
  document.onkeydown = (event) => {
    if (byId("entry").hidden || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (presses.isHeldThroughStop(event)) return event.preventDefault();
    const key = nameOf(event);
    const isForButton =
      event.target instanceof Element && event.target.matches("button, a") && [" ", "Enter"].includes(key);
    if (isForButton) return;
    if (presses.isDead({ key })) {
      event.preventDefault();
    } else if (key === "Escape") {
      line.close();
    } else if (line.isOpen()) {
      if (line.takeKey(event)) presses.noteTyping();
    } else if (key.startsWith("Arrow") || controls.hasKey(key)) {
      event.preventDefault();
      // A repeat that waited for an answer could act after the stop that the answer brings.
      if (!event.repeat || !presses.isBusy()) presses.press({ key }, () => controls.pressKey(key));
    } else if (key === "Enter" || /^\S$/u.test(event.key)) {
      if (key === "Enter") event.preventDefault();
      presses.noteTyping();
      line.open();
    }
  };
}

/**
 * Returns the key's name. On a layout without Latin letters, such as Russian, a key is named by its position.
 * @param {KeyboardEvent} event
 * @returns {string}
 */
function nameOf({ key = "", code }) {
  if (key.length !== 1) return key;
  return (/[ -~]/.test(key) ? key : code.replace(/^Key/, "")).toLowerCase();
}
