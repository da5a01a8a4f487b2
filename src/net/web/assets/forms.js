// Runs the forms for the join code, the name and passwords. Each line goes with the name of its form,
// and the server takes it as an answer to no other question.

import { byId, fieldOf, renewField } from "./draw.js";

/** @typedef {"code" | "name" | "password" | "command"} Form */

/** @type {Form[]} */
const QUESTIONS = ["code", "name", "password"];

/**
 * Shows the form that the server asks for, and keeps early typing out of the wrong one. play.js calls `show` with each
 * frame's form.
 */
export class Forms {
  /** @type {Form | null} */
  shown = null;
  #isAwaitingAnswer = false;
  /** The player typed while an answer was awaited, so further keys may be meant for another question. */
  #isTypingAhead = false;

  /**
   * @param {(line: string, form: Form) => boolean} send Returns whether the line was sent.
   * @param {(words: string) => void} say Puts words in the footer.
   */
  constructor(send, say) {
    this.send = send;
    this.say = say;
    for (const form of QUESTIONS) {
      byId(form).onsubmit = (event) => {
        event.preventDefault();
        this.#submit(form, fieldOf(form).value);
      };
    }
    byId("back").onclick = () => this.#submit("password", "");
    for (const type of ["focusin", "pointerdown"]) addEventListener(type, () => (this.#isTypingAhead = false));
    addEventListener("keydown", (event) => this.#stopTypingAhead(event), { capture: true });
  }

  /**
   * @param {Form | null} form
   * @param {boolean} isAnswer The frame answers a line or a press of the player's.
   * @param {boolean} isPasswordNew
   * @returns {void}
   */
  show(form, isAnswer, isPasswordNew) {
    // A password keeps its field until it is sent, or the rest of it would be typed into another.
    if (this.shown === "password" && form && form !== "password" && !isAnswer && !this.#isAwaitingAnswer) return;
    if (form === this.shown && !isAnswer && !this.#isAwaitingAnswer) return;
    const hasChanged = form !== this.shown;
    [this.shown, this.#isAwaitingAnswer] = [form, false];
    for (const other of QUESTIONS) [byId(other).hidden, fieldOf(other).readOnly] = [other !== form, false];
    byId("entry").hidden = form !== "command";
    fieldOf("password").autocomplete = isPasswordNew ? "new-password" : "current-password";
    // Clear the fields that may hold the start of a password that was typed too early.
    if (hasChanged) fieldOf("entry").value = fieldOf("code").value = "";
    if (this.#isTypingAhead && form !== "password") {
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
      this.say("What you typed ahead was not taken. Click the field, or press Tab, to go on.");
    } else if (form && form !== "command") {
      this.#isTypingAhead = false;
      fieldOf(form).focus();
      // A refused answer stays, so that a password typed after it without looking is refused too.
      if (hasChanged) fieldOf(form).select();
    } else if (hasChanged && matchMedia("(hover: hover)").matches) {
      fieldOf("entry").focus();
    }
  }

  /**
   * @param {string} name A password manager stores the password under this name.
   * @returns {void}
   */
  setName(name) {
    /** @type {HTMLInputElement} */ (byId("username")).value = name;
  }

  /** @returns {void} */
  clear() {
    QUESTIONS.forEach(renewField);
    this.setName("");
    this.shown = null;
  }

  /**
   * @param {Form} form
   * @param {string} line
   * @returns {void}
   */
  #submit(form, line) {
    if (this.#isAwaitingAnswer || !this.send(line, form)) return;
    if (form === "name") this.setName(line.trim());
    if (form === "password") fieldOf(form).value = "";
    this.#isAwaitingAnswer = fieldOf(form).readOnly = true;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {void}
   */
  #stopTypingAhead(event) {
    const isTyping = event.key?.length === 1 && !event.ctrlKey && !event.metaKey;
    this.#isTypingAhead ||= this.#isAwaitingAnswer && isTyping;
    if (this.#isTypingAhead && (isTyping || event.key === "Enter")) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
}
