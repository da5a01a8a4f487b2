// The connection to the server. After a lost link or a restart it connects again, logs in and
// resumes the game, unless the server ended it on purpose.

/**
 * @typedef {{label: string, command: string, group: string, key: string | null}} Button
 * @typedef {object} Frame
 * @property {import("./draw.js").Block[]} blocks
 * @property {string} [screen] With it come `prompt`, `buttons` and `playing`.
 * @property {string} [prompt]
 * @property {Button[]} [buttons]
 * @property {string | null} [playing]
 * @property {boolean} [ok] Only a reply has it, and `name`, `password_accepted` and `paused`.
 * @property {string | null} [name]
 * @property {boolean} [password_accepted]
 * @property {string[]} [paused]
 * @property {{reason: string, reconnect: boolean}} [closing]
 * @typedef {"connected" | "reconnecting" | "ended"} State
 */

const FIRST_RETRY_MS = 400;
const SLOWEST_RETRY_MS = 5000;
/** A link that dies without a word, as on a change of Wi-Fi, shows only by its silence. */
const SILENCE_MS = 45000;

/** Lets the server tell this page's own stale connection from one that has taken its name over. */
const TOKEN = [...crypto.getRandomValues(new Uint32Array(4))].map((word) => word.toString(16)).join("");

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  #silence = 0;
  #screen = "";
  /** For each line not yet answered: the password that it is, or null. @type {(string | null)[]} */
  #unanswered = [];
  /** Kept in memory only, for logging in again. @type {string | null} */
  #password = null;
  /** @type {string | null} */
  #playing = null;
  #isResuming = false;
  /** From the wall's QR code, or as last typed. It is sent by itself on each connection. */
  code = new URLSearchParams(location.search).get("code");
  #hasSentCode = false;
  /** @type {string | null} */
  name = null;

  /**
   * @param {(frame: Frame) => void} onFrame
   * @param {(state: State) => void} onState
   */
  constructor(onFrame, onState) {
    this.onFrame = onFrame;
    this.onState = onState;
  }

  /** @returns {void} */
  connect() {
    this.#isResuming = this.name !== null;
    const query = `${this.#isResuming ? "resume" : "page"}=${TOKEN}`;
    const socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}/ws?${query}`);
    this.#socket = socket;
    this.#hasSentCode = false;
    // The greeting is a reply to no line.
    this.#unanswered = [null];
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = () => this.#drop(true);
    this.#watchForSilence();
  }

  /**
   * @param {string} line
   * @returns {boolean} Whether it went.
   */
  send(line) {
    if (this.#screen === "code") [this.code, this.#hasSentCode] = [line, true];
    return !this.#isResuming && this.#write(line, this.#screen === "password");
  }

  /**
   * @param {string} line
   * @param {boolean} isPassword
   * @returns {boolean}
   */
  #write(line, isPassword) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(line);
    this.#unanswered.push(isPassword ? line : null);
    this.#watchForSilence();
    return true;
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #receive(frame) {
    const isReply = frame.ok !== undefined;
    const password = isReply ? this.#unanswered.shift() ?? null : null;
    this.#watchForSilence();
    if (frame.password_accepted) this.#password = password;
    if (frame.screen === "code" && this.code && !this.#hasSentCode) {
      this.#hasSentCode = this.#write(this.code, false);
      return;
    }
    if (isReply && this.#isResuming && this.#resume(frame, password)) return;
    if (isReply) {
      this.#isResuming = false;
      this.#retryMs = FIRST_RETRY_MS;
      this.name = frame.name ?? null;
      this.onState("connected");
    }
    // A contest starts and ends a game by a notice.
    if (frame.screen !== undefined) this.#playing = frame.playing ?? null;
    this.#screen = frame.screen ?? this.#screen;
    this.onFrame(frame);
    if (frame.closing) this.#drop(frame.closing.reconnect);
  }

  /**
   * Takes the next step back to where the player was.
   * @param {Frame} reply
   * @param {string | null} passwordTried
   * @returns {boolean} False once there is no step left, and the player should see the reply.
   */
  #resume({ ok, screen, paused }, passwordTried) {
    if (!ok) return false;
    if (screen === "name" && this.name) return this.#write(this.name, false);
    if (screen === "password" && this.#password && !passwordTried) return this.#write(this.#password, true);
    return this.#playing !== null && !!paused?.includes(this.#playing) && this.#write(this.#playing, false);
  }

  /** @returns {void} */
  #watchForSilence() {
    clearTimeout(this.#silence);
    if (this.#unanswered.length > 0) this.#silence = setTimeout(() => this.#drop(true), SILENCE_MS);
  }

  /**
   * @param {boolean} shouldReconnect
   * @returns {void}
   */
  #drop(shouldReconnect) {
    clearTimeout(this.#silence);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    if (shouldReconnect) {
      // At a random time, so that a whole room does not come back at once.
      setTimeout(() => this.connect(), this.#retryMs * (1 + Math.random()));
      this.#retryMs = Math.min(2 * this.#retryMs, SLOWEST_RETRY_MS / 2);
    } else {
      this.name = this.#password = this.#playing = null;
    }
    this.onState(shouldReconnect ? "reconnecting" : "ended");
  }
}
