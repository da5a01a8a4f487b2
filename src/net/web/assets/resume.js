// Remembers what a new session would ask for again, so that a drop or a restart does not ask the player twice.

import { deviceSecret, takeCodeFromAddress } from "./saved.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {import("./unanswered.js").Sent} Sent */

/**
 * Keeps the token, the join code, the name that is being logged in, the game in play and the ignored names. link.js
 * shows it each reply, asks it what to send, and stores `saved` afterwards.
 */
export class Resume {
  #codeFromAddress = takeCodeFromAddress();
  /** This socket has yet to try these join codes, newest first. @type {string[]} */
  #codesToTry = [];
  /** This socket has offered a token, and has not got past the login yet. */
  #isByToken = false;
  /** @type {string | null | undefined} */
  #gameToResume;

  /** @param {import("./saved.js").Saved} saved */
  constructor(saved) {
    this.saved = saved;
  }

  /** @returns {string[]} Returns the words that a new socket offers to the server. */
  startSocket() {
    const { token, leaving, playing, code } = this.saved;
    const codes = new Set([this.#codeFromAddress, code]);
    this.#codesToTry = [...codes].filter((known) => known !== undefined);
    this.#isByToken = token !== undefined;
    this.#gameToResume = playing;
    const secret = deviceSecret();
    const words = ["yore"];
    if (token) words.push(token);
    if (secret) words.push(`device.${secret}`);
    if (leaving) words.push(`leaving.${leaving}`);
    return words;
  }

  /** @returns {string | undefined} Returns a join code that this socket has not tried yet. */
  nextCode() {
    return this.#codesToTry.shift();
  }

  /**
   * @param {Sent | undefined} refused
   * @returns {boolean} Returns whether this was a code from earlier, whose refusal is not the player's mistake.
   */
  isStaleCode(refused) {
    return Boolean(refused?.isByPage) && refused?.message.line === this.saved.code && !this.#codeFromAddress;
  }

  /**
   * Each new socket sends the name again, until it has logged in or been turned down.
   * @param {string} name
   * @returns {void}
   */
  noteNameSent(name) {
    this.saved.sentName = name;
    this.saved.hadPassword = false;
    this.saved.isNameLocked = true;
  }

  /** @returns {void} */
  withdrawName() {
    this.saved.sentName = undefined;
    this.saved.isNameLocked = false;
  }

  /**
   * @param {Frame} reply
   * @returns {boolean} Returns whether the player whom the page was showing is no longer logged in.
   */
  hasLostPlayer(reply) {
    return Boolean(this.saved.name) && this.saved.name !== reply.name && !this.#isWaitingForCode(reply);
  }

  /**
   * @param {Frame} reply
   * @param {Sent | undefined} answered
   * @returns {void}
   */
  noteReply(reply, answered) {
    const { saved } = this;
    if (answered && !reply.was_for_another_form) this.#noteLoginStep(answered.message, reply);
    if (reply.ignoring) {
      const [name, isIgnored] = reply.ignoring;
      saved.ignored = (saved.ignored ?? []).filter((other) => other !== name);
      if (isIgnored) saved.ignored.push(name);
    }
    if (!this.#isWaitingForCode(reply)) saved.name = reply.name;
    if (reply.token) saved.token = reply.token;
  }

  /**
   * Call this with each frame that is past the join code.
   * @param {Frame} frame
   * @returns {string[]} After a login by token, returns the commands that tell the new session what the old one knew.
   */
  commandsAfter(frame) {
    const hasLoggedInByToken = this.#isByToken && Boolean(frame.token);
    this.#isByToken = false;
    if (!hasLoggedInByToken) return [];
    const commands = (this.saved.ignored ?? []).map((name) => `ignore ${name}`);
    if (this.#gameToResume && frame.paused?.includes(this.#gameToResume)) commands.push(this.#gameToResume);
    return commands;
  }

  /** @returns {void} */
  forgetPlayer() {
    for (const key of /** @type {const} */ (["token", "name", "playing", "ignored", "chat", "draft"])) {
      delete this.saved[key];
    }
  }

  /**
   * Only a token that waits for the join code keeps a player whom the server does not know.
   * @param {Frame} reply
   * @returns {boolean}
   */
  #isWaitingForCode(reply) {
    return reply.screen === "code" && this.saved.token !== undefined;
  }

  /**
   * @param {import("./frame.js").Message} taken
   * @param {Frame} reply
   * @returns {void}
   */
  #noteLoginStep(taken, reply) {
    if (taken.form !== "code") {
      this.saved.hadPassword = reply.screen === "password" && !reply.name;
      if (!this.saved.hadPassword) this.saved.sentName = undefined;
    } else if (reply.screen !== "code") {
      this.saved.code = taken.line;
      this.#codeFromAddress = undefined;
    }
  }
}
