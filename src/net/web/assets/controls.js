// The buttons. They keep their places, and one that cannot be used stays, disabled.

import { byId, element } from "./draw.js";

/**
 * @typedef {object} Control
 * @property {string} label
 * @property {string} line
 * @property {string} position
 * @property {string | null} key
 * @property {boolean} is_open
 * @property {boolean} is_spell
 * @property {number | null} room
 * @typedef {"pointer" | "key"} Means
 */

/** After the buttons change meaning, a press this soon was meant for the old ones. */
const SETTLE_MS = 450;
/** The page's own button. A spell can be cast only while it is pressed. */
const WAND = { label: "Wand", line: "", position: "wand", key: null, is_open: true, is_spell: false, room: null };

export class Controls {
  sceneId = -1;
  /** @type {Control[]} */
  #all = [];
  /** One for each of those shown. @type {HTMLButtonElement[]} */
  #buttons = [];
  #layout = "";
  #isWandRaised = false;
  #isBlocked = false;
  /** The timer that ends the time to settle, or 0. */
  #settling = 0;
  /** Keys need that time too only if a key, or the server, brought the change. */
  #doKeysSettle = false;

  /**
   * @param {(control: Control) => void} onPress
   * @param {() => void} onWand
   */
  constructor(onPress, onWand) {
    this.onPress = onPress;
    this.onWand = onWand;
    // A clicked button must not take the focus, or Enter would press it again.
    byId("pad").onmousedown = byId("more").onmousedown = (event) => event.preventDefault();
  }

  /**
   * @param {number} sceneId
   * @param {Control[]} controls
   * @param {boolean} isReply
   * @returns {void}
   */
  show(sceneId, controls, isReply) {
    // A contest's button comes and goes within one scene.
    const hasChanged = sceneId !== this.sceneId || controls.length !== this.#all.length;
    [this.sceneId, this.#all] = [sceneId, controls];
    if (hasChanged) {
      this.#isWandRaised = false;
      this.#doKeysSettle ||= !isReply;
      this.#settle();
    }
    this.#draw();
  }

  /**
   * @param {boolean} isBlocked While the link is down or slow, a press would be made blind.
   * @returns {void}
   */
  block(isBlocked) {
    this.#isBlocked = isBlocked;
    this.#draw();
  }

  /** @returns {void} */
  noteTypedLine() {
    this.#doKeysSettle = false;
  }

  /**
   * @returns {Control[]} With the wand raised, each tunnel's spell takes the place of its move.
   */
  shown() {
    const spells = this.#all.filter(({ is_spell }) => is_spell);
    const shown = this.#all
      .filter(({ room, is_spell }) => room === null || is_spell === this.#isWandRaised)
      .map((control) => ({ ...control, is_open: control.is_open && (this.#isWandRaised || !control.is_spell) }));
    if (spells.length === 0) return shown;
    const afterTunnels = shown.findIndex(({ room }) => room === null);
    shown.splice(afterTunnels, 0, { ...WAND, is_open: spells.some(({ is_open }) => is_open) });
    return shown;
  }

  /**
   * @param {Control | undefined} control
   * @param {Means} means
   * @returns {void}
   */
  press(control, means) {
    const isTooSoon = this.#settling !== 0 && (means === "pointer" || this.#doKeysSettle);
    if (!control?.is_open || this.#isBlocked || isTooSoon) return;
    this.#doKeysSettle = means === "key";
    if (control.position !== WAND.position) return this.onPress(control);
    this.#isWandRaised = !this.#isWandRaised;
    this.#settle();
    this.#draw();
    this.onWand();
  }

  /** @returns {void} */
  #settle() {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = 0;
      this.#draw();
    }, SETTLE_MS);
  }

  /** @returns {void} */
  #draw() {
    const shown = this.shown();
    // Making the buttons anew would lose a press in progress, and a screen reader's place.
    const layout = shown.map(({ position, room, line }) => (room === null ? position + line : position)).join();
    if (layout !== this.#layout) this.#layOut(shown);
    this.#layout = layout;
    shown.forEach((control, index) => {
      const button = this.#buttons[index];
      if (button.firstChild?.nodeValue !== control.label) button.replaceChildren(control.label, ...keyCap(control));
      button.className = `${control.position}${control.is_spell ? " spell" : ""}${control.is_open ? "" : " closed"}`;
      // Not `disabled`, which would take the keyboard's focus away.
      button.setAttribute("aria-disabled", String(!control.is_open || this.#isBlocked || this.#settling !== 0));
      if (control.key) button.setAttribute("aria-keyshortcuts", control.key);
      if (control.position === WAND.position) button.setAttribute("aria-pressed", String(this.#isWandRaised));
      button.onclick = (event) => this.press(control, event.detail === 0 ? "key" : "pointer");
    });
  }

  /**
   * @param {Control[]} shown
   * @returns {void}
   */
  #layOut(shown) {
    const hadFocus = this.#buttons.some((button) => button === document.activeElement);
    this.#buttons = shown.map(() => element("button", ""));
    byId("pad").replaceChildren(...this.#buttons.filter((_, index) => shown[index].position !== "more"));
    byId("more").replaceChildren(...this.#buttons.filter((_, index) => shown[index].position === "more"));
    byId("pad").className = shown.some(({ position }) => position === "north") ? "compass" : "";
    if (hadFocus) byId("scene").focus();
  }
}

/**
 * @param {Control} control
 * @returns {HTMLElement[]}
 */
function keyCap({ key }) {
  if (!key) return [];
  const cap = element("kbd", "", key);
  cap.setAttribute("aria-hidden", "true");
  return [cap];
}
