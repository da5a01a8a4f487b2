// Runs the input line for commands and chat, and shows whether it is open or closed.

import { byId, fieldOf, hasKeyboard, renewField } from "./draw.js";

const MAX_HISTORY = 100;

/** Holds the input line and its history. keys.js opens and closes it, and play.js sends what is entered. */
export class Line {
  /** @type {string[]} */
  #history = [];
  #historyIndex = 0;
  /** Without move keys, the line is always open. */
  #canClose = false;
  /** The player has opened the line. It is also open while it has text. */
  #isOpened = false;

  /** @param {(line: string) => boolean} send Returns whether the line was sent. */
  constructor(send) {
    byId("entry").onsubmit = (event) => {
      event.preventDefault();
      // While the link is down, the line stays where it was typed.
      if ((this.input.value === "" && this.#canClose) || send(this.input.value)) this.close();
    };
    // A phone has no Enter until its keyboard is up, so a tap on the line itself opens it.
    byId("entry").addEventListener("focusin", ({ target }) => {
      if (target === this.input) this.#setOpened(true);
    });
  }

  /** @returns {HTMLInputElement} */
  get input() {
    return fieldOf("entry");
  }

  /** @returns {boolean} */
  isOpen() {
    return !this.#canClose || this.#isOpened || this.input.value !== "";
  }

  /** @returns {void} */
  open() {
    this.#setOpened(true);
    this.input.focus();
  }

  /**
   * @param {string} typed
   * @returns {void}
   */
  restore(typed) {
    this.input.value = typed;
    this.#setOpened(true);
  }

  /** @returns {void} */
  close() {
    this.input.value = "";
    this.#historyIndex = this.#history.length;
    this.#setOpened(false);
  }

  /**
   * @param {boolean} canClose
   * @returns {void}
   */
  allowClosing(canClose) {
    // An arrow pressed just before a game began may have recalled a command, which must not keep the line open.
    if (canClose && !this.#canClose && this.input.value === this.#history[this.#historyIndex]) this.close();
    this.#canClose = canClose;
    this.#setOpened(this.#isOpened);
  }

  /**
   * While the line is open, keys go to it wherever the focus is.
   * @param {KeyboardEvent} event
   * @returns {boolean} Returns whether the key counts as typing.
   */
  takeKey(event) {
    const isTyping = [...(event.key ?? "")].length === 1 || event.key === "Backspace" || event.key === "Enter";
    if (isTyping) this.open();
    if (event.target === this.input && ["ArrowUp", "ArrowDown"].includes(event.key)) {
      event.preventDefault();
      this.#historyIndex = Math.max(
        0,
        Math.min(this.#history.length, this.#historyIndex + (event.key === "ArrowUp" ? -1 : 1)),
      );
      this.input.value = this.#history[this.#historyIndex] ?? "";
    }
    return isTyping;
  }

  /**
   * @param {string} line The server has taken this line as a command.
   * @returns {void}
   */
  remember(line) {
    if (line && line !== this.#history[this.#history.length - 1]) this.#history.push(line);
    this.#history.splice(0, this.#history.length - MAX_HISTORY);
    this.#historyIndex = this.#history.length;
  }

  /** @returns {void} */
  clear() {
    this.#history = [];
    this.#historyIndex = 0;
    renewField("entry");
  }

  /**
   * @param {boolean} isOpened
   * @returns {void}
   */
  #setOpened(isOpened) {
    this.#isOpened = isOpened && this.#canClose;
    const ifOpen = hasKeyboard() && this.#canClose ? "Esc goes back to the keys" : "A command, or: say hello";
    const ifClosed = hasKeyboard() ? "Keys move. Enter to type or chat" : "Tap here to type or chat";
    this.input.placeholder = this.isOpen() ? ifOpen : ifClosed;
    byId("entry").className = this.isOpen() ? "open" : "closed";
    if (!this.isOpen() && document.activeElement === this.input) byId("scene").focus();
    if (this.isOpen() && hasKeyboard() && document.activeElement === byId("scene")) this.input.focus();
  }
}
