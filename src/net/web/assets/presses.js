// Keys and taps act at once and in order, unless they would make a move that the player did not choose:
//
// - After a stop (a turn that changes what they mean), the key or the spot that caused it is "dead": it is ignored until
//   it has been left alone for a moment. A key that is held stays ignored until it is released.
// - A quick second tap on one spot is ignored if the control there has become another.

/** @typedef {{key: string} | {x: number, y: number, meaning: string}} Source */

const DEAD_MS = 400;
/** The second tap of a double tap may stray this far. */
const SPOT_PX = 24;
const MAX_WAITING = 20;

/**
 * Queues presses while an answer is on its way, and ignores dead ones. Move keys and the buttons of the scene and the
 * story all go through `press`.
 */
export class Presses {
  /** This press is waiting for its answer. @type {Source | null} */
  #cause = null;
  /** @type {{source: Source, heard: number} | null} */
  #dead = null;
  /** @type {{source: Source, heard: number} | null} */
  #lastTap = null;
  /** There has been a stop since a key last went down. */
  #hasStoppedHeldKey = false;
  /** These presses were made while an answer was on its way. @type {{source: Source, act: () => void}[]} */
  #waiting = [];

  /**
   * @param {() => boolean} isBusy Returns whether an answer is on its way.
   * @param {(words: string) => void} say Puts words in the footer.
   */
  constructor(isBusy, say) {
    this.isBusy = isBusy;
    this.say = say;
  }

  /**
   * @param {Source} source
   * @param {() => void} act
   * @returns {void}
   */
  press(source, act) {
    if (this.isDead(source) || this.#isTapOnAnother(source)) return;
    if (this.isBusy()) {
      if (this.#waiting.length < MAX_WAITING) this.#waiting.push({ source, act });
      return;
    }
    this.say("");
    this.#cause = source;
    act();
    if (!this.isBusy()) this.#cause = null;
  }

  /**
   * Returns whether the key or the spot is being ignored. If so, this press restarts the wait.
   * @param {Source} source
   * @returns {boolean}
   */
  isDead(source) {
    const now = performance.now();
    if (!this.#dead || now >= this.#dead.heard + DEAD_MS || !isSame(source, this.#dead.source)) return false;
    this.#dead.heard = now;
    if ("key" in source) this.say("Things have changed, so that key did nothing. Let go of it for a moment.");
    return true;
  }

  /**
   * Returns whether this is a repeat of a key that has been held since before a stop.
   * @param {KeyboardEvent} event
   * @returns {boolean}
   */
  isHeldThroughStop({ repeat }) {
    if (!repeat) this.#hasStoppedHeldKey = false;
    if (this.#hasStoppedHeldKey) this.say("Things have changed, so that key did nothing. Let go of it first.");
    return this.#hasStoppedHeldKey;
  }

  /**
   * @param {Source} source
   * @returns {boolean}
   */
  #isTapOnAnother(source) {
    if ("key" in source) return false;
    const now = performance.now();
    const last = this.#lastTap;
    const isSecond = last !== null && now < last.heard + DEAD_MS && isSame(source, last.source);
    if (isSecond && "meaning" in last.source && last.source.meaning !== source.meaning) return true;
    this.#lastTap = { source, heard: now };
    return false;
  }

  /**
   * @param {boolean} isByPress Otherwise the server has brought it, as at the start of a contest.
   * @returns {void}
   */
  noteStop(isByPress) {
    this.#hasStoppedHeldKey = true;
    if (isByPress && this.#cause) this.#dead = { source: this.#cause, heard: performance.now() };
  }

  /** @returns {void} */
  noteAnswer() {
    // Over a slow link, the wait counts from when the player could see the change.
    if (this.#lastTap && this.#lastTap.source === this.#cause) this.#lastTap.heard = performance.now();
    this.#cause = null;
    for (const { source, act } of this.#waiting.splice(0)) this.press(source, act);
  }

  /**
   * A player who has begun to type is no longer holding a key down.
   * @returns {void}
   */
  noteTyping() {
    this.#dead = null;
  }

  /** @returns {void} */
  noteLostLink() {
    this.#cause = null;
    this.#waiting = [];
  }
}

/**
 * @param {MouseEvent} click
 * @param {string} meaning This says what the control under the pointer does.
 * @returns {Source} A button can also be pressed by a key or a screen reader.
 */
export function sourceOf({ detail, clientX, clientY }, meaning) {
  return detail === 0 ? { key: "Enter" } : { x: clientX, y: clientY, meaning };
}

/**
 * @param {Source} one
 * @param {Source} other
 * @returns {boolean}
 */
function isSame(one, other) {
  if ("key" in one) return "key" in other && one.key === other.key;
  return "x" in other && Math.hypot(one.x - other.x, one.y - other.y) <= SPOT_PX;
}
