// Draws the quest's map.

import { figure, shape } from "./draw.js";

/** @typedef {{kind: "quest", rows: string[], trail: [column: number, row: number][], description: string}} Land */

const SQUARE = 10;
/** A small letter is a thing that the hero is done with. @type {Record<string, string>} */
const FIGURES = { M: "monster", m: "skull", F: "farmer", f: "farmer", P: "potion", p: "potion" };

/** The hero is the same element on every turn, so that his steps can be animated. */
const hero = shape("g", { class: "walker" }, shape("circle", { class: "glow", r: 6.5 }), figure("hero", 0, 0, 10.5));
const ground = shape("g", {});

/**
 * @param {Element} picture
 * @param {Land} land
 * @param {(place: string, click: MouseEvent) => void} onTravel Handles a tap on a square.
 * @returns {void}
 */
export function drawLand(picture, { rows, trail }, onTravel) {
  if (!picture.contains(hero)) picture.replaceChildren(ground, hero);
  picture.setAttribute("class", "land");
  picture.setAttribute("viewBox", `-1 -1 ${rows.length * SQUARE + 2} ${rows.length * SQUARE + 2}`);
  ground.replaceChildren();
  rows.forEach((symbols, row) => {
    [...symbols].forEach((symbol, column) => {
      const square = shape("g", {}, ...drawSquare(symbol, column, row));
      square.onclick = (click) => onTravel(`${column} ${rows.length - 1 - row}`, click);
      ground.append(square);
      if (symbol === "H") hero.style.transform = `translate(${(column + 0.5) * SQUARE}px, ${(row + 0.5) * SQUARE}px)`;
    });
  });
  const points = trail.flat().map((place) => (place + 0.5) * SQUARE);
  ground.append(shape("polyline", { class: "trail", points: points.join(" ") }));
}

/**
 * @param {string} symbol
 * @param {number} column
 * @param {number} row
 * @returns {SVGElement[]}
 */
function drawSquare(symbol, column, row) {
  const x = column * SQUARE;
  const y = row * SQUARE;
  const kind = symbol === "#" ? "unsearched" : `searched ${(column + row) % 2 ? "odd" : ""}`;
  const square = shape("rect", {
    class: kind,
    x: x + 0.25,
    y: y + 0.25,
    width: SQUARE - 0.5,
    height: SQUARE - 0.5,
    rx: 1.2,
  });
  if (symbol in FIGURES) {
    const thing = figure(FIGURES[symbol], x + SQUARE / 2, y + SQUARE / 2, SQUARE - 1);
    thing.classList.toggle("done", symbol === symbol.toLowerCase());
    return [square, thing];
  }
  const scatter = (column * 7 + row * row * 3) % 5;
  if (symbol !== "." || scatter > 2) return [square];
  return [
    square,
    shape("path", { class: "tuft", d: `M${x + 3 + 2 * scatter} ${y + 8 - 2 * scatter}l-1-1.4m1 1.4v-1.9m0 1.9 1-1.4` }),
  ];
}
