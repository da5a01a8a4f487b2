// Numbers the lines that the page sends. A line is unanswered until the server names its number.

/**
 * @typedef {object} Sent
 * @property {number} number
 * @property {import("./frame.js").Message} message
 * @property {string | null} echo The story shows this above the answer.
 * @property {boolean} isByPage The page has sent it by itself, as with a join code that it knew.
 */

/** These are the chat's words in command/table.rs. A line that never arrived has no answer to say what it was. */
const CHAT = /^\s*(['\u2018\u2019\uff07]|(say|tell|reply)\s)/i;

/**
 * @param {Sent} sent
 * @returns {boolean}
 */
export function isChat({ message }) {
  return message.form === "command" && CHAT.test(message.line.normalize("NFKC"));
}

/**
 * Lists the unanswered lines for link.js, oldest first. Only chat outlives a reload, since any other line may be a
 * password that was typed too early.
 */
export class Unanswered {
  /** @type {Sent[]} */
  #lines;

  /** @param {import("./saved.js").Saved} saved The caller stores it after each change. */
  constructor(saved) {
    this.saved = saved;
    this.#lines = saved.unansweredChat ?? [];
  }

  /** @returns {number} */
  count() {
    return this.#lines.length;
  }

  /**
   * @param {Omit<Sent, "number">} line
   * @returns {number} Returns the line's number.
   */
  add(line) {
    const number = (this.saved.lastLine ?? 0) + 1;
    this.saved.lastLine = number;
    this.#keep([...this.#lines, { ...line, number }]);
    return number;
  }

  /**
   * Lets go of the lines up to this number.
   * @param {number} answered
   * @returns {Sent | undefined} Returns the line that has that number.
   */
  takeUpTo(answered) {
    // A copied tab may have used numbers that this one has not seen.
    this.saved.lastLine = Math.max(this.saved.lastLine ?? 0, answered);
    const line = this.#lines.find(({ number }) => number === answered);
    this.#keep(this.#lines.filter(({ number }) => number > answered));
    return line;
  }

  /**
   * @param {number[]} numbers
   * @returns {Sent[]}
   */
  withNumbers(numbers) {
    return this.#lines.filter(({ number }) => numbers.includes(number));
  }

  /** @returns {Sent[]} */
  takeAll() {
    const lines = this.#lines;
    this.#keep([]);
    return lines;
  }

  /**
   * @param {Sent[]} lines
   * @returns {void}
   */
  #keep(lines) {
    this.#lines = lines;
    this.saved.unansweredChat = lines.filter(isChat);
  }
}
