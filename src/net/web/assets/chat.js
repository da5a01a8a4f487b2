// Shows the chat, apart from the story. A small screen shows only its latest line until it is opened.

import { byId, element } from "./draw.js";

/** @typedef {{kind: "quote", speaker: string, words: string, is_tell: boolean}} Quote */
/** @typedef {{quote: Quote, session: number | undefined, isRead: boolean, isUnsent?: boolean}} Kept A line, and the session that it came in. */

const MAX_LINES = 200;
/** The same query is in play.css. */
const roomy = matchMedia("(min-width: 700px) and (min-height: 600px)");

/** Keeps the chat log and counts the unread tells. play.js adds each line of chat to it. */
export class Chat {
  #log = byId("chat");
  #toggle = byId("chat-toggle");
  #isOpen = false;
  /** @type {WeakMap<Element, Kept>} */
  #sources = new WeakMap();

  /** @param {() => void} onRead */
  constructor(onRead) {
    this.onRead = onRead;
    this.#toggle.onclick = () => {
      // The first press on an open chat shows its unread tells, and leaves it open.
      this.#open(!this.#isOpen || this.#unread().length > 0);
      this.markRead();
    };
    this.#log.onpointerdown = () => this.markRead();
    this.#log.onfocus = () => this.markRead();
    roomy.onchange = () => this.#open(roomy.matches);
    this.#open(roomy.matches);
  }

  /**
   * @param {Kept} source
   * @returns {void}
   */
  add(source) {
    const {
      quote: { speaker, words, is_tell },
      isRead,
    } = source;
    const isAtEnd = this.#log.scrollHeight - this.#log.scrollTop - this.#log.clientHeight < 30;
    const line = element(
      "p",
      is_tell ? "tell" : "",
      element("bdi", "chat", `${speaker}:`),
      " ",
      element("bdi", "", words),
    );
    line.classList.toggle("unread", is_tell && !isRead);
    line.classList.toggle("unsent", source.isUnsent ?? false);
    this.#sources.set(line, source);
    this.#log.append(line);
    // A busy room must not push out a tell that nobody has read.
    if (this.#log.childElementCount > MAX_LINES)
      (this.#log.querySelector("p:not(.unread)") ?? this.#log.firstElementChild)?.remove();
    if (isAtEnd) this.#log.scrollTop = this.#log.scrollHeight;
    byId("latest").textContent = line.textContent;
    this.#showUnread();
  }

  /** @returns {Kept[]} Returns every line, oldest first. */
  lines() {
    return [...this.#log.children].flatMap((line) => {
      const source = this.#sources.get(line);
      return source ? [{ ...source, isRead: !line.classList.contains("unread") }] : [];
    });
  }

  /**
   * Lines that were added while the chat was hidden could not scroll it.
   * @returns {void}
   */
  showNewest() {
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @returns {void} */
  markRead() {
    this.#unread().forEach((line) => line.classList.remove("unread"));
    this.onRead();
    this.#showUnread();
  }

  /**
   * On a small screen the chat covers the story, so it gives way to a reply.
   * @returns {void}
   */
  makeRoom() {
    if (!roomy.matches) this.#open(false);
  }

  /** @returns {void} */
  clear() {
    this.#log.replaceChildren();
    byId("latest").textContent = "";
    this.#showUnread();
  }

  /**
   * @param {boolean} isOpen
   * @returns {void}
   */
  #open(isOpen) {
    this.#isOpen = isOpen;
    this.#toggle.setAttribute("aria-expanded", String(isOpen));
    this.#log.tabIndex = isOpen ? 0 : -1;
    this.#log.style.overflow = isOpen ? "" : "hidden";
    const first = this.#unread()[0];
    if (first) first.scrollIntoView({ block: "nearest" });
    else this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @returns {Element[]} */
  #unread() {
    return [...this.#log.querySelectorAll(".unread")];
  }

  /** @returns {void} */
  #showUnread() {
    const count = this.#unread().length;
    byId("unread").hidden = count === 0;
    byId("unread").textContent = count === 1 ? "1 tell" : `${count} tells`;
    document.title = count === 0 ? "Yore" : `(${count}) Yore`;
  }
}
