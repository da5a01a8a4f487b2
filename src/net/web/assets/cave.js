// Draws the lair's cave, flat: a ring of ten corners between two rings of five.

import { figure, shape } from "./draw.js";

/**
 * @typedef {{number: number | null, is_explored: boolean, is_here: boolean, signs: string[], holds: string[], advice: string | null, odds: string | null}} Room
 * @typedef {{kind: "lair", rooms: Room[], way: [number, number][], description: string}} Cave
 * @typedef {import("./controls.js").Control} Control
 */

const ROOM_RADIUS = 5.4;
/** This is less than the distance between the nearest rooms, so that their odds do not run together. */
const ODDS_WIDTH = 16;
/** Each arrow is a quarter turn from the one before. */
const ARROWS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];
/** Corners 0 to 9 form a ring, and each of those joins the corner ten after it. */
const TUNNELS = [...Array(10).keys()].flatMap((corner) => [
  [corner, (corner + 1) % 10],
  [corner, corner + 10],
  [corner + 10, 10 + ((corner + 2) % 10)],
]);

/**
 * @param {Element} picture
 * @param {Cave} cave
 * @param {import("./controls.js").Controls} controls A control that leads into a room makes that room a button too.
 * @returns {void}
 */
export function drawCave(picture, { rooms, way }, controls) {
  picture.setAttribute("class", "cave");
  picture.setAttribute("viewBox", "-58.5 -63 117 117");
  const isKnown = rooms.every(({ number }) => number !== null) && rooms.some(({ holds }) => holds.includes("gold"));
  const tunnels = TUNNELS.map(([from, to]) => {
    const [x1, y1] = centre(from);
    const [x2, y2] = centre(to);
    const known = isKnown || rooms[from].is_explored || rooms[to].is_explored ? "known" : "";
    return shape("line", { class: `tunnel ${known}`, x1, y1, x2, y2 });
  });
  const drawn = rooms.map((room, corner) => {
    const control = controls.shown().find((move) => move.is_allowed && move.room !== null && move.room === room.number);
    const group = drawRoom(room, corner, control);
    // Every room takes its own taps, or a phone would give them to the nearest one that is open.
    group.onclick = (click) => {
      if (control) controls.tap(control, click);
      else if (room.number !== null && !room.is_here) controls.travel(String(room.number), click);
    };
    return group;
  });
  // The wizard's room lies on top, so that no neighbour's target covers its signs.
  const here = drawn.filter((_, corner) => rooms[corner].is_here);
  picture.replaceChildren(...tunnels, ...way.map(drawStep), ...drawn.filter((room) => !here.includes(room)), ...here);
}

/**
 * Gives each tunnel from the wizard's room an arrow of its own, as near as can be to how it is drawn.
 * @param {Cave} cave
 * @returns {Map<number | null, string>} Maps each neighbouring room to its arrow key.
 */
export function tunnelArrows({ rooms }) {
  const here = rooms.findIndex(({ is_here }) => is_here);
  const ends = TUNNELS.filter((tunnel) => tunnel.includes(here)).map(([from, to]) => (from === here ? to : from));
  const angles = ends.map((end) => Math.atan2(centre(end)[1] - centre(here)[1], centre(end)[0] - centre(here)[0]));
  const ways = [...ARROWS.keys()];
  const choices = ways
    .flatMap((first) => ways.flatMap((second) => ways.map((third) => [first, second, third])))
    .filter((choice) => new Set(choice).size === 3);
  /** @type {(choice: number[]) => number} */
  const fit = (choice) => choice.reduce((sum, way, index) => sum + Math.cos(angles[index] - (way * Math.PI) / 2), 0);
  const best = choices.reduce((one, other) => (fit(other) > fit(one) ? other : one));
  return new Map(ends.map((end, index) => [rooms[end].number, ARROWS[best[index]]]));
}

/**
 * @param {number} corner
 * @returns {[number, number]}
 */
function centre(corner) {
  const radii = corner < 10 ? [31.5, 35] : [15, 52.5];
  const angle = ((corner - 1) * Math.PI) / 5;
  return [radii[corner % 2] * Math.sin(angle), -radii[corner % 2] * Math.cos(angle)];
}

/**
 * @param {Room} room
 * @param {number} corner
 * @param {Control | undefined} control
 * @returns {SVGElement}
 */
function drawRoom({ number, is_explored, is_here, signs, holds, advice, odds }, corner, control) {
  const [x, y] = centre(corner);
  const group = shape("g", { transform: `translate(${x} ${y})` });
  const classes = {
    seen: number !== null && !is_explored,
    explored: is_explored,
    here: is_here,
    open: control,
    spell: control?.is_spell,
  };
  for (const [name, applies] of Object.entries(classes)) group.classList.toggle(name, Boolean(applies));
  if (number !== null) group.append(shape("circle", { class: "target", r: control ? 9 : 8 }));
  if (advice) group.append(shape("circle", { class: `advice ${advice}`, r: ROOM_RADIUS + 2 }));
  group.append(shape("circle", { class: "floor", r: number === null ? ROOM_RADIUS / 2 : ROOM_RADIUS }));
  const figures = is_here ? [...holds, "wizard"] : holds;
  const spread = figures.length > 1 ? 5 : 0;
  group.append(
    ...figures.map((name, index) => figure(name, spread * (index - (figures.length - 1) / 2), -0.5, spread ? 9 : 11)),
  );
  if (number !== null)
    group.append(shape("text", figures.length > 0 ? { class: "beside", y: 7.4 } : { y: 2.1 }, String(number)));
  if (odds === "safe") group.append(shape("text", { class: "odds safe", y: -6.6 }, odds));
  else if (odds)
    group.append(
      shape("text", { class: "odds", y: -6.6, textLength: ODDS_WIDTH, lengthAdjust: "spacingAndGlyphs" }, odds),
    );
  const badges = [
    [5, -4.6],
    [-5, -4.6],
    [6.2, 1.6],
  ];
  for (const [index, sign] of signs.entries()) {
    const [x, y] = badges[index];
    group.append(figure(sign, x, y, 5.6));
  }
  return group;
}

/**
 * Draws an arrow along a tunnel, or across the cave where bats carried the wizard.
 * @param {[number, number]} step
 * @returns {SVGElement}
 */
function drawStep([from, to]) {
  const [x1, y1] = centre(from);
  const [x2, y2] = centre(to);
  const end = Math.hypot(x2 - x1, y2 - y1) - ROOM_RADIUS;
  const isWalked = TUNNELS.some((tunnel) => tunnel.includes(from) && tunnel.includes(to));
  return shape(
    "g",
    { transform: `translate(${x1} ${y1}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})` },
    shape("path", { class: isWalked ? "way" : "way flown", d: `M0 0H${end - 1}` }),
    shape("path", { class: "arrow", d: `M${end} 0l-2.8-2v4z` }),
  );
}
