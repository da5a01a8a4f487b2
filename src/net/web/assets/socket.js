// Keeps a WebSocket open. It notices a link that has died in silence, and tries again after a drop.

const FIRST_RETRY_MS = 300;
const SLOWEST_RETRY_MS = 5000;
const FAILURES_TO_TELL = 4;
/** A link that dies without a word shows only by its silence. The server speaks every 30 s. */
const SILENCE_MS = 40000;
/** This shorter limit applies while connecting, and after `expectReply`. */
const REPLY_MS = 10000;

/**
 * @typedef {object} Owner
 * @property {() => string[]} onConnecting Returns the words that the new socket offers to the server.
 * @property {(frame: import("./frame.js").Frame) => void} onFrame
 * @property {(willRetry: boolean) => void} onDrop
 * @property {() => void} onUnreachable Several sockets in a row have closed before their first frame.
 */

/** Holds one WebSocket at a time for link.js, and knows nothing of what is sent over it. */
export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  /** This counts the sockets since the server last took the page in. */
  #failures = 0;
  #silence = 0;

  /** @param {Owner} owner */
  constructor(owner) {
    this.owner = owner;
  }

  /** @returns {void} */
  connect() {
    const address = new URL("ws", location.href).href.replace("http", "ws");
    this.#socket = new WebSocket(address, this.owner.onConnecting());
    // Safari 26 is reported to hold back a WebSocket to a LAN address until the page makes a plain request.
    fetch("assets/icon.svg").catch(() => {});
    this.#socket.onmessage = (message) => {
      this.#dropAfter(SILENCE_MS);
      this.owner.onFrame(JSON.parse(message.data));
    };
    this.#socket.onclose = () => this.drop(true);
    this.#failures += 1;
    this.expectReply();
  }

  /** @returns {boolean} Returns whether a socket is open or on its way to being open. */
  exists() {
    return this.#socket !== null;
  }

  /**
   * Call this once the server has given this socket a session.
   * @returns {void}
   */
  noteSuccess() {
    this.#failures = 0;
    this.#retryMs = FIRST_RETRY_MS;
  }

  /**
   * @param {object} message
   * @returns {void}
   */
  send(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  /**
   * Gives the link up unless a frame comes soon.
   * @returns {void}
   */
  expectReply() {
    this.#dropAfter(REPLY_MS);
  }

  /**
   * @param {boolean} shouldRetry
   * @returns {void}
   */
  drop(shouldRetry) {
    clearTimeout(this.#silence);
    if (this.#socket) {
      this.#socket.onmessage = null;
      this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    if (shouldRetry) {
      if (this.#failures === FAILURES_TO_TELL) this.owner.onUnreachable();
      // The delay is random, so that a whole room of players does not reconnect at once.
      setTimeout(() => this.connect(), this.#retryMs * (1 + Math.random()));
      this.#retryMs = Math.min(2 * this.#retryMs, SLOWEST_RETRY_MS / 2);
    }
    this.owner.onDrop(shouldRetry);
  }

  /**
   * @param {number} ms
   * @returns {void}
   */
  #dropAfter(ms) {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.drop(true), ms);
  }
}
