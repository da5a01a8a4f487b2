// The keyboard. Outside the input line a key presses its button, and a word goes to the line.

import { byId } from "./draw.js";

/** @type {Record<string, string>} */
const ARROWS = { ArrowUp: "north", ArrowRight: "east", ArrowDown: "south", ArrowLeft: "west" };
/** How long a letter waits to see whether it begins a word. */
const WORD_MS = 350;
/** A letter this soon after one that made a move does not wait. */
const PLAYING_MS = 1000;
/** No command begins with this many keys, or with one key twice. */
const MAX_WAITING = 3;

export class Keys {
  /** @type {{key: string, text: string, sceneId: number}[]} */
  #waiting = [];
  #timer = 0;
  #lastMove = -Infinity;
  /** The line was opened from single keys, so sending it goes back to them. */
  #isVisitingLine = false;

  /**
   * @param {import("./controls.js").Controls} controls
   * @param {import("./line.js").Line} line
   */
  constructor(controls, line) {
    this.controls = controls;
    this.line = line;
    document.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      if (this.#takeArrow(event)) event.preventDefault();
      else if (event.target === line.input) this.#takeInLine(event);
      else this.#takeElsewhere(event);
    };
    document.onpointerdown = () => (this.#lastMove = -Infinity);
    byId("entry").addEventListener("submit", () => this.#isVisitingLine && this.leaveLine());
    line.input.onfocus = line.input.onblur = () => this.showHint();
  }

  /**
   * Turns to single keys, if there are any and nothing is half typed.
   * @returns {void}
   */
  leaveLine() {
    this.#isVisitingLine = false;
    if (this.#hasKeys() && this.line.input.value === "" && document.activeElement === this.line.input) byId("scene").focus();
  }

  /** @returns {void} */
  showHint() {
    const hint = document.activeElement === this.line.input ? "Esc: play by single keys" : "Enter: type a command";
    this.line.input.placeholder = this.#hasKeys() && matchMedia("(hover: hover)").matches ? hint : "";
  }

  /** @returns {boolean} */
  #hasKeys() {
    return this.controls.shown().some(({ key }) => key);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it was a step.
   */
  #takeArrow({ key, target, repeat }) {
    const step = this.controls.shown().find(({ position }) => position === ARROWS[key]);
    const isForText = target === this.line.input ? this.line.input.value !== "" : byId("talk").contains(/** @type {Node} */ (target));
    if (!step || isForText) return false;
    this.#playWaiting();
    if (!repeat) this.controls.press(step, "key");
    return true;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #takeInLine(event) {
    if (event.key === "Escape") byId("scene").focus();
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    this.line.recall(event.key === "ArrowUp" ? -1 : 1);
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #takeElsewhere(event) {
    // Without Latin letters, as on a Russian layout, a key is known by where it is.
    const key = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() : event.code.replace(/^Key/, "").toLowerCase();
    const isOnControl = event.target instanceof Element && event.target.matches("button, a");
    if (this.controls.shown().some((control) => control.key === key)) {
      event.preventDefault();
      // A held key would walk into a fight and lose it before the player could let go.
      if (!event.repeat) this.#takeLetter(key, event.key);
    } else if (event.key === "Enter" && (event.repeat || !isOnControl)) {
      event.preventDefault();
      const hasLetters = this.#waiting.length > 0;
      if (hasLetters) this.#playWaiting();
      else if (!event.repeat) this.#openLine();
    } else if (/^\S$/u.test(event.key)) {
      this.#openLine();
    }
  }

  /**
   * @param {string} key
   * @param {string} text What it would type.
   * @returns {void}
   */
  #takeLetter(key, text) {
    const isNoWord = this.#waiting[0]?.key === key || this.#waiting.length + 1 === MAX_WAITING;
    this.#waiting.push({ key, text, sceneId: this.controls.sceneId });
    clearTimeout(this.#timer);
    if (isNoWord || performance.now() - this.#lastMove < PLAYING_MS) this.#playWaiting();
    else this.#timer = setTimeout(() => this.#playWaiting(), WORD_MS);
  }

  /** @returns {void} */
  #playWaiting() {
    for (const { key, sceneId } of this.#waiting.splice(0)) {
      const control = this.controls.shown().find((it) => it.key === key && it.is_open);
      if (sceneId === this.controls.sceneId) this.controls.press(control, "key");
      this.#lastMove = performance.now();
    }
  }

  /** @returns {void} */
  #openLine() {
    this.#isVisitingLine = this.#hasKeys();
    this.#lastMove = -Infinity;
    this.line.input.value += this.#waiting.splice(0).map(({ text }) => text).join("");
    this.line.input.focus();
  }
}
