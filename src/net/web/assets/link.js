// Passes the player's lines to the server, and the server's frames to the page. socket.js keeps the connection,
// unanswered.js numbers the lines, and resume.js knows how to log in again.

import { Resume } from "./resume.js";
import { load, save } from "./saved.js";
import { Socket } from "./socket.js";
import { Unanswered, isChat } from "./unanswered.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {import("./unanswered.js").Sent} Sent */
/** @typedef {"connected" | "waiting" | "reconnecting" | "ended"} State */

/**
 * @typedef {object} Listener
 * @property {(frame: Frame, answered: Sent | undefined) => void} onFrame
 * @property {(past: import("./frame.js").Past, shown: number) => void} onPast
 * @property {(state: State) => void} onState
 * @property {(words: string) => void} onLoss
 * @property {(lines: string[], isCertain: boolean) => void} onUnsent These lines of chat will get no answer.
 * @property {() => void} onLogOut
 */

/** After this long without a reply, the page says that it is waiting. */
const SLOW_MS = 250;
const UNREACHABLE =
  "The page cannot reach the server, and keeps trying. If this lasts, ask the host to look at the log.";

/** The page's side of a session, which may outlast several sockets. play.js sends through it and listens to it. */
export class Link {
  saved = load();
  #resume = new Resume(this.saved);
  #unanswered = new Unanswered(this.saved);
  #socket = new Socket({
    onConnecting: () => this.#startSocket(),
    onFrame: (frame) => this.#receive(frame),
    onDrop: (willRetry) => this.#setState(willRetry ? "reconnecting" : "ended"),
    onUnreachable: () => this.listener.onLoss(UNREACHABLE),
  });
  /** @type {State} */
  #state = "reconnecting";
  #slow = 0;
  /** This is the number of the last frame that is on the page. */
  #shown = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /** @returns {void} */
  connect() {
    this.#socket.connect();
  }

  /**
   * Connects after the server has hung up. A login that timed out at its password goes on from there.
   * @returns {void}
   */
  connectAgain() {
    if (!this.saved.sentName) this.unlockName();
    this.connect();
  }

  /** @returns {boolean} Returns whether an answer is on its way. */
  isBusy() {
    return this.#unanswered.count() > 0;
  }

  /**
   * @param {import("./frame.js").Message} message
   * @param {string | null} echo
   * @returns {boolean} Returns whether the message was sent. A name counts as sent, since the next socket sends it.
   */
  send(message, echo) {
    if (message.form === "name") this.#resume.noteNameSent(message.line);
    if (this.#isUp()) this.#write({ message, echo, isByPage: false });
    save(this.saved);
    return this.#isUp() || message.form === "name";
  }

  /**
   * Notes that the player has chosen to give another name. Back does not mean that while they are logged in.
   * @returns {void}
   */
  unlockName() {
    if (!this.saved.name) this.#resume.withdrawName();
    save(this.saved);
  }

  /** @returns {void} */
  noteChatRead() {
    this.saved.read = this.saved.seen;
    save(this.saved);
  }

  /**
   * The page forgets the player at once. If the server cannot be told now, the next socket tells it.
   * @returns {void}
   */
  logOut() {
    this.saved.leaving = this.saved.token ?? this.saved.leaving;
    this.#forgetPlayer();
    this.#resume.withdrawName();
    save(this.saved);
    if (this.#isUp()) {
      this.#socket.send({ log_out: true });
      this.#socket.expectReply();
    } else if (this.#socket.exists()) {
      // A socket that is still connecting has offered the token.
      this.#socket.drop(true);
    }
  }

  /** @returns {boolean} */
  #isUp() {
    return this.#state === "connected" || this.#state === "waiting";
  }

  /** @returns {string[]} */
  #startSocket() {
    this.#setState("reconnecting");
    return this.#resume.startSocket();
  }

  /**
   * Sends a line that comes from the page itself, not from the player.
   * @param {string} line
   * @param {import("./frame.js").Form} form
   * @returns {void}
   */
  #answer(line, form) {
    this.#write({ message: { line, form }, echo: null, isByPage: true });
  }

  /**
   * @param {Omit<Sent, "number">} line
   * @returns {void}
   */
  #write(line) {
    const wasBusy = this.isBusy();
    const number = this.#unanswered.add(line);
    this.#socket.send({ ...line.message, number });
    if (wasBusy) return;
    this.#slow = setTimeout(() => this.#setState("waiting"), SLOW_MS);
    // Without a token, giving up on a slow answer would lose the login.
    if (this.saved.token) this.#socket.expectReply();
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #receive(frame) {
    if (frame.closing) this.#close(frame, frame.closing);
    // A heartbeat changes nothing, and saving would drop what a hidden page has stored of its chat.
    else if (frame.session === undefined) return;
    else this.#receiveNumbered(frame);
    save(this.saved);
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #receiveNumbered(frame) {
    const { saved } = this;
    if (!this.#isUp()) this.#joinSession(frame);
    // The player has logged out, and this frame was already on its way.
    else if (saved.leaving) return;
    saved.seen = frame.number ?? 0;
    this.#shown = saved.seen;

    const answered = frame.ok === undefined ? undefined : this.#takeReply(frame);
    if (frame.form === "code") return this.#meetCodePrompt(frame, answered);
    saved.playing = frame.playing;
    if (frame.form === "name" && saved.sentName && !this.isBusy()) {
      const message = { line: saved.sentName, form: frame.form, had_password: saved.hadPassword };
      return this.#write({ message, echo: null, isByPage: true });
    }
    this.listener.onFrame(frame, answered?.isByPage ? undefined : answered);
    for (const command of this.#resume.commandsAfter(frame)) this.#answer(command, "command");
  }

  /**
   * Takes a socket's first frame, which either continues the page's session or begins another.
   * @param {Frame} frame
   * @returns {void}
   */
  #joinSession({ session, past }) {
    const { saved, listener } = this;
    saved.leaving = undefined;
    if (session !== saved.session) {
      Object.assign(saved, { session, seen: 0, read: 0 });
      this.#shown = 0;
    }
    const refused = this.#unanswered.withNumbers(past?.refused ?? []);
    if (past) {
      saved.name = past.name;
      listener.onPast(past, this.#shown);
      if (past.forgotten > (saved.seen ?? 0)) listener.onLoss("Some of the story was lost while the link was down.");
      this.#unanswered.takeUpTo(past.answered);
    }
    const lost = this.#unanswered.takeAll();
    const lostChat = [...refused, ...lost].filter(isChat).map(({ message }) => message.line);
    // A new session cannot know what the old one did with a line.
    listener.onUnsent(lostChat, past !== undefined);
    if (lost.some(({ message }) => message.form !== "name")) {
      listener.onLoss("The link dropped, and your last command got no answer.");
    }
    this.#socket.noteSuccess();
    this.#setState("connected");
  }

  /**
   * @param {Frame} reply
   * @returns {Sent | undefined} Returns the line that it answers. A greeting answers none.
   */
  #takeReply(reply) {
    const answered = this.#unanswered.takeUpTo(reply.answered ?? 0);
    if (this.#resume.hasLostPlayer(reply)) this.#forgetPlayer();
    this.#resume.noteReply(reply, answered);
    if (!this.isBusy()) this.#setState("connected");
    return answered;
  }

  /**
   * Tries the codes that the page knows, and then asks the player.
   * @param {Frame} frame
   * @param {Sent | undefined} answered
   * @returns {void}
   */
  #meetCodePrompt(frame, answered) {
    const { saved, listener } = this;
    const code = this.#resume.nextCode();
    if (code) return this.#answer(code, "code");
    const typed = answered?.isByPage ? undefined : answered;
    if (this.#resume.isStaleCode(answered)) {
      listener.onFrame({ ...frame, blocks: [] }, undefined);
      listener.onLoss("The join code has changed. The host can tell you the new one.");
    } else {
      listener.onFrame(frame, typed);
    }
    if (!typed && saved.token)
      listener.onLoss(`The code logs ${saved.name} in again. If that is not you, press Log out.`);
  }

  /**
   * @param {Frame} frame
   * @param {{reason: string, reconnect: boolean}} closing
   * @returns {void}
   */
  #close({ blocks }, { reason, reconnect }) {
    if (!reconnect) {
      this.#forgetPlayer();
      this.saved.leaving = undefined;
      if (reason !== "login_timeout") this.saved.sentName = undefined;
    }
    this.listener.onFrame({ blocks }, undefined);
    this.#socket.drop(reconnect);
  }

  /** @returns {void} */
  #forgetPlayer() {
    this.#resume.forgetPlayer();
    this.#unanswered.takeAll();
    this.listener.onLogOut();
  }

  /**
   * @param {State} state
   * @returns {void}
   */
  #setState(state) {
    clearTimeout(this.#slow);
    this.#state = state;
    this.listener.onState(state);
  }
}
