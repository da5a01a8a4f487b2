// Runs the forms for the join code, the name and passwords. Each line goes with the name of its form,
// and the server takes it as an answer to no other question.

import { byId, fieldOf, hasKeyboard, renewField } from "./draw.js";

/** @typedef {import("./frame.js").Form} Form */

/** @type {Form[]} */
const QUESTIONS = ["code", "name", "password"];

/**
 * @typedef {object} Asking
 * @property {boolean} isAnswer The frame answers a line or a press of the player's.
 * @property {boolean} isNameLocked A name has been sent, so further keys may be its password.
 * @property {string | null} [confirm] The player has to confirm that this name is theirs.
 * @property {string | null} [confirm_label]
 * @property {string | null} [offer] The player is offered this name instead.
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
    byId("another").onclick = () => {
      fieldOf("name").value = "";
      if (this.#submit("name", "")) unlockName();
    };
    byId("back").onclick = () => {
      if (this.#submit("password", "")) unlockName();
    };
    for (const type of ["focusin", "pointerdown"]) addEventListener(type, () => (this.#isTypingAhead = false));
    addEventListener("keydown", (event) => this.#stopTypingAhead(event), { capture: true });
  }

  /**
   * @param {Form | null} form
   * @param {Asking} asking
   * @returns {void}
   */
  show(form, asking) {
    const { isAnswer, isNameLocked, is_password_new, password_label } = asking;
    const hasChoices = Boolean(asking.confirm ?? asking.offer);
    const isExpected = isAnswer || this.#isAwaitingAnswer;
    // A password keeps its field until it is sent, or the rest of it would be typed into another.
    if (this.shown === "password" && form && form !== "password" && !isExpected) return;
    if (password_label) byId("password-label").textContent = password_label;
    fieldOf("password").autocomplete = is_password_new ? "new-password" : "current-password";
    if (form === this.shown && !isExpected && !hasChoices) return;
    const hasChanged = form !== this.shown;
    this.shown = form;
    this.#isAwaitingAnswer = false;
    for (const other of QUESTIONS) {
      byId(other).hidden = other !== form || hasChoices;
      fieldOf(other).readOnly = false;
    }
    byId("entry").hidden = form !== "command";
    byId("confirm").hidden = !hasChoices;
    this.#showChoice("offer", asking.offer, `Play as ${asking.offer}`);
    this.#showChoice("mine", asking.confirm, asking.confirm_label);
    // Clear the fields that may hold the start of a password that was typed too early.
    if (hasChanged) {
      fieldOf("entry").value = "";
      fieldOf("code").value = "";
    }
    const isLocked = form === "name" && isNameLocked;
    if (isLocked || (this.#isTypingAhead && form !== "password")) {
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
      const how = hasKeyboard() ? "click the field or press Tab" : "tap the field";
      const words = isLocked ? `To give a name, ${how}.` : `What you typed ahead was not taken. To go on, ${how}.`;
      if (!hasChoices) this.say(words);
    } else if (form && form !== "command") {
      this.#isTypingAhead = false;
      fieldOf(form).focus();
      // A refused code stays, so that a password typed after it without looking is refused too.
      if (hasChanged) fieldOf(form).select();
    } else if (hasChanged && hasKeyboard()) {
      fieldOf("entry").focus();
    }
  }

  /**
   * Shows a button that gives a name, or hides it if there is none.
   * @param {string} id
   * @param {string | null | undefined} name
   * @param {string | null | undefined} label
   * @returns {void}
   */
  #showChoice(id, name, label) {
    const button = byId(id);
    button.hidden = !name;
    button.textContent = name ? (label ?? name) : "";
    button.onclick = () => this.#submit("name", name ?? "");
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
    this.#isAwaitingAnswer = false;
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
    this.#isAwaitingAnswer = true;
    fieldOf(form).readOnly = true;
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
