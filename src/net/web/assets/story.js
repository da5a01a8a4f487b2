// Shows the story, which is all that the server says except chat.

import { byId, element, unspoken } from "./draw.js";

/**
 * @typedef {object} Table
 * @property {"table"} kind
 * @property {string[]} headings
 * @property {number} word_columns
 * @property {string[][]} rows
 * @property {number | null} own
 * @property {string[][]} commands Lists each row's commands, or is empty.
 * @typedef {{kind: "paragraph", spans: [tone: string, text: string][]}
 *   | {kind: "item", command: string, about: string}
 *   | {kind: "button", label: string, command: string}
 *   | {kind: "drawing", rows: string[]}
 *   | {kind: "keep_in_view"}
 *   | {kind: "in_scene", blocks: Block[]}
 *   | Table} Block
 */

const MAX_ENTRIES = 200;
const MARGIN_PX = 3;
const MAX_BLOCKS_AT_ONCE = 600;

/**
 * Draws the server's blocks in a scrolling log, and keeps the newest entry in view. play.js adds each frame's blocks to
 * it.
 */
export class Story {
  #log = byId("story");
  /** The start of this entry must stay in view. @type {HTMLElement | null} */
  #newest = null;
  /** This is false while the reader has scrolled back. */
  #isFollowing = true;
  #scrolledTo = 0;
  /** Names the commands that work now. @type {string[]} */
  #allowed = [];

  /** @param {(command: string, click: MouseEvent) => void} onCommand Handles a click on a button in the story. */
  constructor(onCommand) {
    this.onCommand = onCommand;
    this.#log.onscroll = () => {
      this.#isFollowing = Math.abs(this.#log.scrollTop - this.#scrolledTo) < 2 || this.#isAtEnd();
    };
    const refit = () => {
      stackWideTables(this.#log);
      this.#follow();
    };
    new ResizeObserver(refit).observe(this.#log);
  }

  /**
   * @param {Block[]} blocks
   * @param {"awaited" | "followed" | "aside"} kind An awaited entry always scrolls into view. A followed one does unless the
   *   reader has scrolled back, and an aside does only if the reader is at the end.
   * @param {string | null} echo This is what the player typed or pressed.
   * @returns {void}
   */
  add(blocks, kind, echo) {
    if (blocks.length === 0 && !echo) return;
    if (kind === "aside") this.#isFollowing &&= this.#isAtEnd();
    const entry = element("div", "entry", ...blocks.slice(-MAX_BLOCKS_AT_ONCE).map((block) => this.#draw(block)));
    const isSeen = blocks.some((block) => block.kind !== "in_scene" && block.kind !== "keep_in_view");
    if (echo && isSeen) entry.prepend(unspoken(element("p", "typed", `\u203a ${echo}`)));
    this.#log.append(entry);
    stackWideTables(entry);
    while (this.#log.childElementCount > MAX_ENTRIES) this.#log.firstElementChild?.remove();
    if (!isSeen) return;
    this.#newest = entry;
    this.#isFollowing ||= kind === "awaited";
    this.#follow();
  }

  /**
   * Adds a warning from the page itself about the connection.
   * @param {string} words
   * @returns {void}
   */
  note(words) {
    this.add([{ kind: "paragraph", spans: [["warning", words]] }], "awaited", null);
  }

  /**
   * Hides the buttons whose commands do not work now.
   * @param {string[]} commands
   * @returns {void}
   */
  allow(commands) {
    this.#allowed = commands;
    for (const button of this.#log.querySelectorAll("button")) button.disabled = !commands.includes(button.name);
  }

  /** @returns {boolean} */
  #isAtEnd() {
    const { scrollTop, scrollHeight, clientHeight } = this.#log;
    return scrollHeight - scrollTop - clientHeight < 30;
  }

  /** @returns {void} */
  clear() {
    this.#log.replaceChildren();
  }

  /**
   * Scrolls to the start of the newest entry, or on to its latest event, unless the reader has scrolled back.
   * @returns {void}
   */
  #follow() {
    if (!this.#isFollowing || !this.#newest) return;
    const mark = /** @type {HTMLElement | null} */ (this.#newest.querySelector(".keep-in-view"));
    const toShowMark = mark ? mark.offsetTop - this.#log.clientHeight + MARGIN_PX : 0;
    this.#log.scrollTop = Math.max(this.#newest.offsetTop, toShowMark);
    this.#scrolledTo = this.#log.scrollTop;
  }

  /**
   * @param {Block} block
   * @returns {HTMLElement}
   */
  #draw(block) {
    switch (block.kind) {
      case "paragraph":
        return element("p", "", ...block.spans.map(([tone, text]) => element("span", tone, text)));
      case "item":
        return element("p", "item", element("span", "command", block.command), " ", element("span", "", block.about));
      case "button":
        return this.#drawButton(block.command, block.label);
      case "drawing":
        return unspoken(element("pre", "drawing", block.rows.join("\n")));
      case "keep_in_view":
        return element("div", "keep-in-view");
      case "in_scene":
        return element("div", "unseen", ...block.blocks.map((inner) => this.#draw(inner)));
      case "table":
        return this.#drawTable(block);
    }
  }

  /**
   * @param {Table} table
   * @returns {HTMLElement}
   */
  #drawTable({ headings, word_columns, rows, own, commands }) {
    /** @type {(tag: "th" | "td", texts: string[], tone: string) => HTMLElement} */
    const drawRow = (tag, texts, tone) =>
      element(
        "tr",
        tone,
        ...texts.map((text, column) => element(tag, column < word_columns ? "words" : "number", text)),
      );
    const head = drawRow("th", headings, "");
    const body = rows.map((cells, index) => drawRow("td", cells, index === own ? "hero" : ""));
    for (const row of body)
      headings.forEach((heading, column) => row.children[column].setAttribute("data-heading", heading));
    if (commands.length > 0) head.append(element("td", ""));
    commands.forEach((own, index) =>
      body[index].append(element("td", "", ...own.map((command) => this.#drawButton(command)))),
    );
    const table = element(
      "div",
      "table",
      element("table", "", element("thead", "", head), element("tbody", "", ...body)),
    );
    return table;
  }

  /**
   * @param {string} command
   * @param {string} [label] Without one, it shows the command's name.
   * @returns {HTMLElement}
   */
  #drawButton(command, label) {
    const [name] = command.split(" ");
    const button = element("button", "", label ?? (name === "top" ? "Show" : name));
    button.name = name;
    button.disabled = !this.#allowed.includes(name);
    button.setAttribute("aria-label", label ?? command);
    button.onclick = (click) => this.onCommand(command, click);
    return button;
  }
}

/**
 * A number that was cut at the edge would be read as another.
 * @param {HTMLElement} part
 * @returns {void}
 */
function stackWideTables(part) {
  for (const table of part.querySelectorAll(".table")) {
    table.classList.remove("stacked");
    table.classList.toggle("stacked", table.scrollWidth > table.clientWidth);
  }
}
