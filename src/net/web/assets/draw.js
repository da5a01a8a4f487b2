// Turns the server's blocks into elements. Every word goes in as text, never as markup.

/**
 * @typedef {[tone: string, text: string]} Span
 * @typedef {{kind: "table", headings: string[], word_columns: number, rows: string[][], own: number | null}} Table
 * @typedef {{kind: "paragraph", spans: Span[]}
 *   | {kind: "item", command: string, about: string}
 *   | {kind: "quote", speaker: string, words: string}
 *   | {kind: "map", squares: Span[], description: string}
 *   | {kind: "drawing", text: string}
 *   | Table} Block
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Block} block
 * @returns {HTMLElement}
 */
export function draw(block) {
  switch (block.kind) {
    case "paragraph":
      return element("p", "", ...block.spans.map(([tone, text]) => element("span", tone, text)));
    case "item":
      return element("p", "item", element("span", "command", block.command), " ", element("span", "", block.about));
    case "quote":
      return element("p", "quote", element("bdi", "chat", `${block.speaker}:`), " ", element("bdi", "", block.words));
    case "map":
      return drawMap(block.squares, block.description);
    case "drawing": {
      const drawing = element("pre", "drawing", block.text);
      drawing.setAttribute("aria-hidden", "true");
      return drawing;
    }
    case "table":
      return drawTable(block);
  }
}

/**
 * @param {Span[]} squares
 * @param {string} description What a screen reader says in place of a hundred symbols.
 * @returns {HTMLElement}
 */
function drawMap(squares, description) {
  const map = element("div", "map");
  map.setAttribute("role", "img");
  map.setAttribute("aria-label", description);
  for (const [tone, symbol] of squares) {
    const square = map.appendChild(element("span", tone, symbol));
    square.dataset.symbol = symbol;
    square.setAttribute("aria-hidden", "true");
  }
  return map;
}

/**
 * @param {Table} table
 * @returns {HTMLElement}
 */
function drawTable({ headings, word_columns, rows, own }) {
  /** @type {(tag: "th" | "td", texts: string[], tone: string) => HTMLElement} */
  const row = (tag, texts, tone) =>
    element("tr", tone, ...texts.map((text, column) => element(tag, column < word_columns ? "" : "number", text)));
  const head = element("thead", "", row("th", headings, ""));
  const body = element("tbody", "", ...rows.map((cells, index) => row("td", cells, index === own ? "hero" : "")));
  return element("div", "table", element("table", "", head, body));
}
