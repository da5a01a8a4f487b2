// Draws the buttons. They keep their places, and one that cannot be used is dimmed.

import { byId, element, unspoken } from "./draw.js";
import { sourceOf } from "./presses.js";

/**
 * @typedef {object} Control
 * @property {string} label
 * @property {string | null} about
 * @property {string} line
 * @property {string} position
 * @property {string | null} key
 * @property {boolean} is_allowed
 * @property {boolean} is_next
 * @property {boolean} is_spell
 * @property {number | null} room
 */

/** The buttons that the page adds by itself start from these defaults. */
export const OWN_CONTROL = {
  about: null,
  line: "",
  key: null,
  is_allowed: true,
  is_next: false,
  is_spell: false,
  room: null,
};
/** A spell can be cast only after this button has been pressed. */
const WAND = { ...OWN_CONTROL, label: "Wand", position: "wand" };
/** @type {Record<string, string>} */
const COMPASS = { north: "ArrowUp", east: "ArrowRight", south: "ArrowDown", west: "ArrowLeft" };
/** @type {Record<string, string>} */
const ARROW_CAPS = { ArrowUp: "\u2191", ArrowRight: "\u2192", ArrowDown: "\u2193", ArrowLeft: "\u2190" };

/**
 * Shows a scene's controls as buttons, and works out which one a tap or a key chooses. play.js gives it each scene, and
 * keys.js gives it move keys.
 */
export class Controls {
  #sceneId = -1;
  /** @type {Control[]} */
  #all = [];
  /** Maps each room next door to its arrow key. @type {Map<number | null, string>} */
  #tunnelArrows = new Map();
  /** There is one button for each control that is shown. @type {HTMLButtonElement[]} */
  #buttons = [];
  #layout = "";
  #isWandRaised = false;
  #isBlocked = false;

  /**
   * @param {import("./presses.js").Presses} presses
   * @param {(control: Control) => void} send A closed control is sent too, and the server says why not.
   * @param {() => void} onWand
   */
  constructor(presses, send, onWand) {
    this.presses = presses;
    this.send = send;
    this.onWand = onWand;
  }

  /**
   * @param {number} sceneId
   * @param {Control[]} controls
   * @param {Map<number | null, string>} tunnelArrows
   * @returns {void}
   */
  show(sceneId, controls, tunnelArrows) {
    this.#isWandRaised &&= sceneId === this.#sceneId;
    this.#sceneId = sceneId;
    this.#all = controls;
    this.#tunnelArrows = tunnelArrows;
    this.#draw();
  }

  /**
   * @param {boolean} isBlocked Taps are ignored while the link is down or slow, since the scene may be stale.
   * @returns {void}
   */
  block(isBlocked) {
    this.#isBlocked = isBlocked;
    this.#draw();
  }

  /**
   * @returns {Control[]} With the wand raised, each tunnel's spell takes the place of its move.
   */
  shown() {
    const spells = this.#all.filter(({ is_spell }) => is_spell);
    const shown = this.#all.filter(({ room, is_spell }) => room === null || is_spell === this.#isWandRaised);
    if (spells.length === 0) return shown;
    const afterTunnels = shown.findIndex(({ room }) => room === null);
    shown.splice(afterTunnels, 0, { ...WAND, is_allowed: spells.some(({ is_allowed }) => is_allowed) });
    return shown;
  }

  /**
   * @param {string} key
   * @returns {boolean}
   */
  hasKey(key) {
    return this.#all.some((control) => control.key === key);
  }

  /**
   * @param {string} key
   * @returns {void}
   */
  pressKey(key) {
    const chosen = this.shown().filter((control) => control.key === key || this.#arrowOf(control) === key);
    // `a` means both west and attack, and at most one of them is allowed at a time.
    if (chosen.length > 0) this.#choose(chosen.find(({ is_allowed }) => is_allowed) ?? chosen[0]);
    else if (this.#tunnelArrows.size > 0) this.presses.say("No tunnel leads that way.");
  }

  /**
   * Handles a tap. A tap that had to wait is dropped if the scene has changed since, or its control has gone.
   * @param {Control} control
   * @param {MouseEvent} click
   * @returns {void}
   */
  tap(control, click) {
    const sceneId = this.#sceneId;
    if (this.#isBlocked) return;
    this.presses.press(sourceOf(click, control.line), () => {
      const hasGone = control.room !== null && !this.#all.some(({ line }) => line === control.line);
      if (sceneId === this.#sceneId && !hasGone) this.#choose(control);
    });
  }

  /**
   * Handles a tap on the picture, which walks to that room or square in the player's own game.
   * @param {string} place This is a room's number, or a square's two coordinates.
   * @param {MouseEvent} click
   * @returns {void}
   */
  travel(place, click) {
    // Both games always have a Run button, and no other screen does.
    const isPlaying = this.#all.some(({ position }) => position === "run");
    const control = { ...OWN_CONTROL, label: "Walk", line: `travel ${place}`, position: "picture" };
    if (isPlaying && !this.#isWandRaised) this.tap(control, click);
  }

  /**
   * @param {Control} control
   * @returns {void}
   */
  #choose(control) {
    if (this.#needsWand(control)) return this.presses.say("Press Wand first, and then Cast.");
    if (control.position !== WAND.position) return this.send(control);
    if (!control.is_allowed) return this.presses.say("Your wand has no spells left.");
    this.#isWandRaised = !this.#isWandRaised;
    this.presses.noteStop(true);
    this.#draw();
    this.onWand();
  }

  /**
   * @param {Control} control
   * @returns {boolean}
   */
  #needsWand({ is_spell, is_allowed }) {
    return is_spell && is_allowed && !this.#isWandRaised;
  }

  /**
   * @param {Control} control
   * @returns {string | undefined}
   */
  #arrowOf({ room, position }) {
    return room === null ? COMPASS[position] : this.#tunnelArrows.get(room);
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
      const key = control.key ?? this.#arrowOf(control) ?? "";
      const isAllowed = control.is_allowed && !this.#needsWand(control);
      const cap = ARROW_CAPS[key] ?? key;
      const about = control.about ? [unspoken(element("small", "", control.about))] : [];
      if (button.textContent !== control.label + cap + (control.about ?? ""))
        button.replaceChildren(control.label, ...keyCap(cap), ...about);
      if (control.about) button.setAttribute("aria-description", control.about);
      button.name = control.line;
      button.className = `${control.position}${control.is_spell ? " spell" : ""}${isAllowed ? "" : " closed"}`;
      button.classList.toggle("next", control.is_next || (control.position === "main" && index === 0));
      // This avoids `disabled`, which would take the keyboard's focus away.
      button.setAttribute("aria-disabled", String(!isAllowed || this.#isBlocked));
      if (key) button.setAttribute("aria-keyshortcuts", key);
      if (control.position === WAND.position) button.setAttribute("aria-pressed", String(this.#isWandRaised));
      button.onclick = (click) => this.tap(control, click);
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
    byId("pad").classList.toggle("compass", shown[0]?.position === "north");
    byId("pad").classList.toggle("menu", shown[0]?.position === "main");
    if (hadFocus) byId("scene").focus();
  }
}

/**
 * @param {string} key
 * @returns {HTMLElement[]}
 */
function keyCap(key) {
  return key ? [unspoken(element("kbd", "", key))] : [];
}
