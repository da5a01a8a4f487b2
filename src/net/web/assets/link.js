// Keeps the connection to the server. After a drop or a reload it comes back with its resume token,
// unless the server ended it on purpose.

import { deviceSecret, load, save, takeCodeFromAddress } from "./saved.js";

/**
 * @typedef {object} Frame
 * @property {(import("./story.js").Block | import("./chat.js").Quote)[]} [blocks] Only a heartbeat has none.
 * @property {number} [session] With it come `number`, `screen`, `form`, `is_password_new` and `playing`.
 * @property {number} [number]
 * @property {string} [screen]
 * @property {import("./forms.js").Form} [form]
 * @property {boolean} [is_password_new]
 * @property {string} [password_label]
 * @property {string | null} [confirm] The player has to confirm that this name is theirs.
 * @property {string | null} [playing]
 * @property {import("./scene.js").Scene} [scene]
 * @property {boolean} [ok] Only a reply has it, and `name`, `token` and `paused`.
 * @property {string | null} [name]
 * @property {string | null} [token]
 * @property {string[]} [paused]
 * @property {boolean} [was_for_another_form]
 * @property {[name: string, isIgnored: boolean] | null} [ignoring]
 * @property {string} [footer] Says why a press did nothing.
 * @property {number} [replies] Counts the session's replies, including this one.
 * @property {Past} [past] Only the first frame to a page that has come back has it.
 * @property {{reason: string, reconnect: boolean}} [closing]
 *
 * @typedef {object} Past
 * @property {{number: number, blocks: import("./story.js").Block[]}[]} story
 * @property {number} forgotten Story entries up to this frame number have been dropped.
 * @property {{number: number, blocks: import("./chat.js").Quote[]}[]} chat
 * @property {number} replies
 * @property {string | null} name
 *
 * @typedef {{line: string, form?: import("./forms.js").Form, scene?: number}} Message It comes from a form or a scene's button.
 * @typedef {{message: Message, echo: string | null, isByPage: boolean}} Sent
 * @typedef {"connected" | "waiting" | "reconnecting" | "ended"} State
 * @typedef {object} Listener
 * @property {(frame: Frame, answered: Sent | undefined) => void} onFrame
 * @property {(past: Past, shown: number) => void} onPast
 * @property {(state: State) => void} onState
 * @property {(words: string) => void} onLoss
 * @property {(line: string) => void} onUnsent Gives back a line of chat that may not have arrived.
 * @property {() => void} onLogOut
 */

/** Only chat is given back or kept, since any other unanswered line may be a password that was typed too early. */
const CHAT = /^\s*('|(say|tell|reply)\s)/i;
const FIRST_RETRY_MS = 300;
const SLOWEST_RETRY_MS = 5000;
const FAILURES_TO_TELL = 4;
/** After this long without a reply, the page says that it is waiting. */
const SLOW_MS = 250;
/** A link that dies without a word shows only by its silence. The server speaks every 30 s. */
const SILENCE_MS = 40000;
/** This shorter limit applies while connecting, and while a reply is due if there is a token to reconnect with. */
const REPLY_MS = 10000;

/**
 * Owns the WebSocket, matches replies to what was sent, and logs in again after a drop. play.js sends through it and
 * listens for its frames.
 */
export class Link {
  saved = load();
  /** @type {State} */
  #state = "reconnecting";
  /** @type {WebSocket | null} */
  #socket = null;
  #retryMs = FIRST_RETRY_MS;
  /** Counts the sockets in a row that closed before their first frame. */
  #failures = 0;
  #silence = 0;
  #slow = 0;
  /** This is the number of the last frame that is on the page. */
  #shown = 0;
  #replies = 0;
  /** @type {Sent[]} */
  #unanswered = [];
  /** This game is resumed if the socket logs in by token. It is undefined after that. @type {string | null | undefined} */
  #toResume;
  #isFirstFrame = true;
  #codeFromAddress = takeCodeFromAddress();
  /** This socket has yet to try these join codes, newest first. @type {string[]} */
  #codesToTry = [];

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
  }

  /** @returns {void} */
  connect() {
    const [{ token, leaving, playing }, secret] = [this.saved, deviceSecret()];
    const offered = ["yore", token, secret && `device.${secret}`, leaving && `leaving.${leaving}`].filter((word) => word !== undefined);
    const socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"), offered);
    // Safari 26 is reported to hold back a WebSocket to a LAN address until the page makes a plain request.
    fetch("assets/icon.svg").catch(() => {});
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = () => this.#drop(true);
    [this.#socket, this.#isFirstFrame] = [socket, true];
    this.#codesToTry = [...new Set([this.#codeFromAddress, this.saved.code])].filter((code) => code !== undefined);
    this.#toResume = playing ?? null;
    this.#setState("reconnecting");
    this.#watchForSilence(REPLY_MS);
  }

  /** @returns {boolean} Returns whether an answer is on its way. */
  isBusy() {
    return this.#unanswered.length > 0;
  }

  /**
   * @param {Message} message
   * @param {string | null} echo
   * @returns {boolean} Returns whether the message was sent.
   */
  send(message, echo) {
    // A name is sent again by each new socket, until it has been answered.
    if (message.form === "name") this.#update({ sentName: message.line, isNameLocked: true });
    if (this.#isUp()) this.#write({ message, echo, isByPage: false });
    return this.#isUp() || message.form === "name";
  }

  /** @returns {boolean} */
  #isUp() {
    return this.#state === "connected" || this.#state === "waiting";
  }

  /**
   * @param {import("./saved.js").Saved} changes
   * @returns {void}
   */
  #update(changes) {
    save(Object.assign(this.saved, changes));
  }

  /**
   * Notes that the player has chosen to give another name. Back does not mean that while they are logged in.
   * @returns {void}
   */
  unlockName() {
    if (!this.saved.name) this.#update({ sentName: undefined, isNameLocked: false });
  }

  /** @returns {string | undefined} Returns the newest line of chat that has had no answer. */
  unansweredChat() {
    const typed = this.#unanswered.filter(({ message }) => message.form === "command" && CHAT.test(message.line));
    return typed.pop()?.message.line;
  }

  /**
   * The page forgets the player at once. If the server cannot be told now, the next socket tells it.
   * @returns {void}
   */
  logOut() {
    const [leaving, wasUp] = [this.saved.token ?? this.saved.leaving, this.#isUp()];
    if (wasUp) this.#socket?.send(JSON.stringify({ log_out: true }));
    this.#forgetPlayer();
    this.#update({ leaving, sentName: undefined, isNameLocked: false });
    if (wasUp) this.#watchForSilence(REPLY_MS);
    // A socket that is still connecting has offered the token.
    else if (this.#socket) this.#drop(true);
  }

  /**
   * Sends a line that comes from the page itself, not from the player.
   * @param {string} line
   * @param {import("./forms.js").Form} form
   * @returns {void}
   */
  #answer(line, form) {
    this.#write({ message: { line, form }, echo: null, isByPage: true });
  }

  /**
   * @param {Sent} sent
   * @returns {void}
   */
  #write(sent) {
    this.#socket?.send(JSON.stringify(sent.message));
    if (this.#unanswered.push(sent) > 1) return;
    this.#slow = setTimeout(() => this.#setState("waiting"), SLOW_MS);
    if (this.saved.token) this.#watchForSilence(REPLY_MS);
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #receive(frame) {
    this.#watchForSilence(SILENCE_MS);
    if (frame.session !== undefined) this.#receiveNumbered(frame);
    else if (frame.closing) this.#close(frame);
    // A heartbeat changes nothing, and saving would drop what a hidden page has stored of its chat.
    else return;
    save(this.saved);
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #receiveNumbered(frame) {
    const { saved, listener } = this;
    if (this.#isFirstFrame) saved.leaving = undefined;
    // The player has logged out, and these frames were already on their way.
    else if (saved.leaving && !frame.closing) return;
    if (frame.session !== saved.session) {
      [saved.session, saved.seen, saved.read, this.#shown] = [frame.session, 0, 0, 0];
      this.#finishConnecting();
    }
    if (frame.past) this.#catchUp(frame.past);
    this.#isFirstFrame = false;
    this.#shown = saved.seen = frame.number ?? 0;
    if (frame.closing) return this.#close(frame);

    const hadToken = saved.token !== undefined;
    const answered = frame.ok === undefined ? undefined : this.#takeReply(frame);
    if (frame.form === "code") return this.#meetCodePrompt(frame, answered);
    saved.playing = frame.playing;
    if (frame.form === "name" && saved.sentName && !this.isBusy()) return this.#answer(saved.sentName, "name");
    listener.onFrame(frame, answered?.isByPage ? undefined : answered);
    if (this.#toResume !== undefined && hadToken && frame.token) this.#takeUpAgain(frame.paused ?? []);
    this.#toResume = undefined;
  }

  /**
   * Tries the codes that the page knows, and then asks the player.
   * @param {Frame} frame
   * @param {Sent | undefined} answered
   * @returns {void}
   */
  #meetCodePrompt(frame, answered) {
    const [code, { saved, listener }] = [this.#codesToTry.shift(), this];
    if (code) return this.#answer(code, "code");
    // A code from earlier is not the player's mistake, so its refusal is not shown.
    const isStale = answered?.isByPage && answered.message.line === saved.code && !this.#codeFromAddress;
    listener.onFrame(isStale ? { ...frame, blocks: [] } : frame, answered?.isByPage ? undefined : answered);
    if (isStale) listener.onLoss("The join code has changed. The host can tell you the new one.");
    const isFirstAsking = !answered || answered.isByPage;
    if (isFirstAsking && saved.token) listener.onLoss(`The code logs ${saved.name} in again. If that is not you, press Log out.`);
  }

  /**
   * After a login by token, tells the new session what the old one knew.
   * @param {string[]} paused
   * @returns {void}
   */
  #takeUpAgain(paused) {
    for (const name of this.saved.ignored ?? []) this.#answer(`ignore ${name}`, "command");
    if (this.#toResume && paused.includes(this.#toResume)) this.#answer(this.#toResume, "command");
  }

  /**
   * @param {Past} past
   * @returns {void}
   */
  #catchUp(past) {
    this.saved.name = past.name;
    this.listener.onPast(past, this.#shown);
    if (past.forgotten > (this.saved.seen ?? 0)) this.listener.onLoss("Some of the story was lost while the link was down.");
    this.#unanswered.splice(0, past.replies - this.#replies);
    this.#replies = past.replies;
    this.#finishConnecting();
  }

  /** @returns {void} */
  noteChatRead() {
    this.saved.read = this.saved.seen;
    save(this.saved);
  }

  /**
   * @param {Frame} reply
   * @returns {Sent | undefined}
   */
  #takeReply({ screen, name, token, ignoring, was_for_another_form, replies = 0 }) {
    this.#replies = replies;
    const answered = this.#unanswered.shift();
    if (answered && !was_for_another_form) this.#noteLoginStep(answered.message, screen, Boolean(name));
    if (ignoring) {
      const others = (this.saved.ignored ?? []).filter((other) => other !== ignoring[0]);
      this.saved.ignored = ignoring[1] ? [...others, ignoring[0]] : others;
    }
    // Only a token that waits for the join code keeps a player whom the server does not know.
    const isWaiting = screen === "code" && this.saved.token;
    if (this.saved.name && this.saved.name !== name && !isWaiting) this.#forgetPlayer();
    if (!isWaiting) this.saved.name = name;
    this.saved.token = token ?? this.saved.token;
    if (this.#unanswered.length === 0) clearTimeout(this.#slow);
    if (this.#unanswered.length === 0 && this.#state !== "reconnecting") this.#setState("connected");
    return answered;
  }

  /**
   * Keeps what a new session would ask for again.
   * @param {Message} taken
   * @param {string | undefined} screen The message led to this screen.
   * @param {boolean} isLoggedIn
   * @returns {void}
   */
  #noteLoginStep({ form, line }, screen, isLoggedIn) {
    if (form === "code") {
      if (screen !== "code") [this.saved.code, this.#codeFromAddress] = [line, undefined];
    } else if (screen !== "password" || isLoggedIn) {
      this.saved.sentName = undefined;
    }
  }

  /**
   * Marks the link as up. Any line from an earlier socket that is still unanswered is reported as lost.
   * @returns {void}
   */
  #finishConnecting() {
    const [chat, lost] = [this.unansweredChat(), this.#unanswered.splice(0)];
    if (chat) this.listener.onUnsent(chat);
    if (lost.some(({ message }) => message.form !== "name")) this.listener.onLoss("The link dropped, and your last command got no answer.");
    this.#retryMs = FIRST_RETRY_MS;
    this.#setState("connected");
  }

  /**
   * @param {Frame} frame
   * @returns {void}
   */
  #close(frame) {
    const shouldReconnect = frame.closing?.reconnect ?? false;
    if (!shouldReconnect) {
      this.#forgetPlayer();
      this.#update({ leaving: undefined, sentName: undefined });
    }
    this.listener.onFrame({ blocks: frame.blocks }, undefined);
    this.#drop(shouldReconnect);
  }

  /** @returns {void} */
  #forgetPlayer() {
    const { saved } = this;
    saved.token = saved.name = saved.playing = saved.ignored = saved.chat = saved.draft = undefined;
    this.#unanswered = [];
    this.listener.onLogOut();
  }

  /**
   * @param {number} ms
   * @returns {void}
   */
  #watchForSilence(ms) {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.#drop(true), ms);
  }

  /**
   * @param {boolean} shouldReconnect
   * @returns {void}
   */
  #drop(shouldReconnect) {
    clearTimeout(this.#silence);
    clearTimeout(this.#slow);
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.#failures = this.#isFirstFrame ? this.#failures + 1 : 0;
    if (shouldReconnect && this.#failures === FAILURES_TO_TELL) {
      this.listener.onLoss("The page cannot reach the server, and keeps trying. If this lasts, ask the host to look at the log.");
    }
    if (shouldReconnect) {
      // The delay is random, so that a whole room of players does not reconnect at once.
      setTimeout(() => this.connect(), this.#retryMs * (1 + Math.random()));
      this.#retryMs = Math.min(2 * this.#retryMs, SLOWEST_RETRY_MS / 2);
    }
    this.#setState(shouldReconnect ? "reconnecting" : "ended");
  }

  /**
   * @param {State} state
   * @returns {void}
   */
  #setState(state) {
    this.#state = state;
    this.listener.onState(state);
  }
}
