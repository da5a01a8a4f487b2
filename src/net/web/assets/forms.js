// Runs the forms for the join code, the name and passwords. Each line goes with the name of its form,
// and the server takes it as an answer to no other question.

import { byId, fieldOf, renewField } from "./draw.js";

/** @typedef {"code" | "name" | "password" | "command"} Form */

/** @type {Form[]} */
const QUESTIONS = ["code", "name", "password"];

/**
 * @typedef {object} Asking
 * @property {boolean} isAnswer The frame answers a line or a press of the player's.
 * @property {boolean} isNameLocked A name has been sent, so further keys may be its password.
 * @property {string | null} [confirm] The player has to confirm that this name is theirs.
 * @property {boolean} [is_password_new]
 * @property {string} [password_label]
 */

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
  #nameToConfirm = "";

  /**
   * @param {(line: string, form: Form) => boolean} send Returns whether the line was sent.
   * @param {(words: string) => void} say Puts words in the footer.
   * @param {() => void} unlockName Is called when the player chooses to go back to the name.
   */
  constructor(send, say, unlockName) {
    this.send = send;
    this.say = say;
    for (const form of QUESTIONS) {
      byId(form).onsubmit = (event) => {
        event.preventDefault();
        this.#submit(form, fieldOf(form).value);
      };
    }
    byId("confirm").onsubmit = (event) => {
      event.preventDefault();
      this.#submit("name", this.#nameToConfirm);
    };
    byId("another").onclick = () => {
      fieldOf("name").value = "";
      if (this.#submit("name", "")) unlockName();
    };
    byId("back").onclick = () => this.#submit("password", "") && unlockName();
    for (const type of ["focusin", "pointerdown"]) addEventListener(type, () => (this.#isTypingAhead = false));
    addEventListener("keydown", (event) => this.#stopTypingAhead(event), { capture: true });
  }

  /**
   * @param {Form | null} form
   * @param {Asking} asking
   * @returns {void}
   */
  show(form, { isAnswer, isNameLocked, confirm, is_password_new, password_label }) {
    const isExpected = isAnswer || this.#isAwaitingAnswer;
    // A password keeps its field until it is sent, or the rest of it would be typed into another.
    if (this.shown === "password" && form && form !== "password" && !isExpected) return;
    if (password_label) byId("password-label").textContent = password_label;
    fieldOf("password").autocomplete = is_password_new ? "new-password" : "current-password";
    if (form === this.shown && !isExpected && !confirm) return;
    const hasChanged = form !== this.shown;
    [this.shown, this.#isAwaitingAnswer, this.#nameToConfirm] = [form, false, confirm ?? ""];
    for (const other of QUESTIONS) [byId(other).hidden, fieldOf(other).readOnly] = [other !== form || Boolean(confirm), false];
    [byId("entry").hidden, byId("confirm").hidden] = [form !== "command", !confirm];
    // Clear the fields that may hold the start of a password that was typed too early.
    if (hasChanged) fieldOf("entry").value = fieldOf("code").value = "";
    const isLocked = form === "name" && isNameLocked;
    if (isLocked || (this.#isTypingAhead && form !== "password")) {
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
      const words = isLocked ? "To give a name, click the field or press Tab." : "What you typed ahead was not taken. Click the field, or press Tab, to go on.";
      if (!confirm) this.say(words);
    } else if (form && form !== "command") {
      this.#isTypingAhead = false;
      fieldOf(form).focus();
      // A refused code stays, so that a password typed after it without looking is refused too.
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
    [this.shown, this.#isAwaitingAnswer] = [null, false];
  }

  /**
   * @param {Form} form
   * @param {string} line
   * @returns {boolean} Returns whether the line was sent.
   */
  #submit(form, line) {
    if (this.#isAwaitingAnswer || !this.send(line, form)) return false;
    if (form === "name") this.setName(line.trim());
    if (form === "password") fieldOf(form).value = "";
    this.#isAwaitingAnswer = fieldOf(form).readOnly = true;
    return true;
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
