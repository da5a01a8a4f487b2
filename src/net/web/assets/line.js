// The input line. Anything that might be a password is never shown, kept or sent as a name.

import { byId } from "./draw.js";

const MAX_HISTORY = 100;
/** A name, a password and its repeat. */
const MAX_TYPED_AHEAD = 3;
/** A longer prompt only repeats the buttons, so it is left to screen readers. */
const MAX_PROMPT_SHOWN = 12;

export class Line {
  input = /** @type {HTMLInputElement} */ (byId("line"));
  /** @type {string[]} */
  #history = [];
  #historyIndex = 0;
  #screen = "name";
  /** The reply on its way may ask for a password. */
  #isAwaitingPrompt = false;
  /** Lines that were entered during that wait. @type {string[]} */
  #typedAhead = [];
  /** The line may have been begun for a password's prompt that has gone, or never came. */
  #isInDoubt = false;
  /** Without move keys, the line is always open. */
  #canClose = false;
  /** The player has opened it. It is also open while it has text. */
  #isOpened = false;

  /**
   * @param {(line: string, isSecret: boolean) => boolean} send Returns whether it went.
   * @param {(words: string) => void} note
   */
  constructor(send, note) {
    this.send = send;
    this.note = note;
    byId("entry").onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    this.input.oninput = () => this.input.value === "" && this.#setDoubt(false);
    // A phone has no Enter until its keyboard is up, so a tap on the line itself opens it.
    this.input.onfocus = () => this.#setOpened(true);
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

  /** @returns {void} */
  close() {
    this.input.value = "";
    this.#setOpened(false);
  }

  /**
   * @param {boolean} canClose
   * @returns {void}
   */
  allowClosing(canClose) {
    this.#canClose = canClose;
    this.#setOpened(this.#isOpened);
  }

  /**
   * While the line is open, keys go to it wherever the focus is.
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it was typing.
   */
  takeKey(event) {
    const isTyping = [...(event.key ?? "")].length === 1 || event.key === "Backspace" || event.key === "Enter";
    if (isTyping) this.open();
    if (event.target === this.input && ["ArrowUp", "ArrowDown"].includes(event.key)) {
      event.preventDefault();
      this.recall(event.key === "ArrowUp" ? -1 : 1);
    }
    return isTyping;
  }

  /**
   * @param {boolean} isOpened
   * @returns {void}
   */
  #setOpened(isOpened) {
    this.#isOpened = isOpened && this.#canClose;
    const hasKeyboard = matchMedia("(hover: hover)").matches;
    const ifOpen = hasKeyboard && this.#canClose ? "Esc goes back to the keys" : "";
    const ifClosed = hasKeyboard ? "Keys move. Enter to type or chat" : "Tap here to type or chat";
    this.input.placeholder = this.isOpen() ? ifOpen : ifClosed;
    byId("entry").className = this.isOpen() ? "open" : "closed";
    if (!this.isOpen() && document.activeElement === this.input) byId("scene").focus();
    if (this.isOpen() && hasKeyboard && document.activeElement === byId("scene")) this.input.focus();
  }

  /** @returns {void} */
  submit() {
    const line = this.input.value;
    const isSecret = this.input.type === "password";
    // A second Enter would go back to the name, and the password would then be typed there.
    if (isSecret && line === "") return this.#setDoubt(false);
    if (line === "" && this.#canClose) return this.close();
    if (this.#isAwaitingPrompt) {
      if (this.#typedAhead.length < MAX_TYPED_AHEAD) this.#typedAhead.push(line);
    } else if (isSecret) {
      if (!this.#sendSecret(line)) return;
    } else {
      // While the link is down, the line stays where it was typed.
      if (!this.send(line, false)) return;
      if (line && line !== this.#history[this.#history.length - 1]) this.#history.push(line);
      this.#history.splice(0, this.#history.length - MAX_HISTORY);
    }
    this.#historyIndex = this.#history.length;
    this.close();
    this.#setDoubt(false);
  }

  /**
   * Call it for every line that goes, a button's too.
   * @param {string} line
   * @returns {void}
   */
  noteSent(line) {
    if (this.input.type === "password") this.input.value = "";
    this.#isAwaitingPrompt = ["name", "password"].includes(this.#screen) || /^\s*register\b/i.test(line);
    this.#setDoubt(false);
  }

  /**
   * @param {string} screen
   * @param {string} prompt
   * @param {boolean} isAnswer To a line of this page's.
   * @returns {void}
   */
  showPrompt(screen, prompt, isAnswer) {
    const hasLostPrompt = this.#screen === "password" && screen !== "password" && !isAnswer;
    const isTypingAhead = this.#isAwaitingPrompt && this.input.value !== "";
    this.#screen = screen;
    byId("prompt").textContent = prompt;
    byId("prompt").className = prompt.length > MAX_PROMPT_SHOWN ? "unseen" : "";
    if (isAnswer) this.#isAwaitingPrompt = false;
    this.#setDoubt(screen !== "password" && (this.#isInDoubt || hasLostPrompt || isTypingAhead));
    const typing = this.input.value;
    const isInDoubt = this.#isInDoubt;
    while (!this.#isAwaitingPrompt && this.#typedAhead.length > 0) this.#sendSecret(this.#typedAhead.shift() ?? "");
    if (this.input.value !== typing) this.input.value = typing;
    this.#setDoubt(isInDoubt);
  }

  /**
   * No reply is coming to what was sent.
   * @returns {void}
   */
  stopWaiting() {
    this.#typedAhead = [];
    const wasTypingAhead = this.#isAwaitingPrompt;
    this.#isAwaitingPrompt = false;
    this.#setDoubt(this.#isInDoubt || wasTypingAhead);
  }

  /**
   * @param {number} step
   * @returns {void}
   */
  recall(step) {
    if (this.input.type === "password") return;
    this.#historyIndex = Math.max(0, Math.min(this.#history.length, this.#historyIndex + step));
    this.input.value = this.#history[this.#historyIndex] ?? "";
  }

  /** @returns {void} */
  clear() {
    [this.#history, this.#historyIndex, this.input.value] = [[], 0, ""];
  }

  /**
   * @param {string} line
   * @returns {boolean} Whether it has been dealt with.
   */
  #sendSecret(line) {
    if (this.#screen !== "name" && this.#screen !== "code") return this.send(line, true);
    this.note("That line may have been a password, so it was not sent. Answer the prompt again.");
    return true;
  }

  /**
   * @param {boolean} isInDoubt
   * @returns {void}
   */
  #setDoubt(isInDoubt) {
    this.#isInDoubt = isInDoubt;
    const type = this.#screen === "password" || this.#isAwaitingPrompt || isInDoubt ? "password" : "text";
    if (this.input.type !== type) this.input.type = type;
  }
}
