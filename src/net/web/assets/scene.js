// Draws the scene, which stays in place: its title, the contest's clock, the picture and the gauges.

import { drawCave } from "./cave.js";
import { byId, element, figure, shape } from "./draw.js";
import { drawLand } from "./land.js";
import { timeLeft } from "./time.js";

/**
 * @typedef {{label: string, text: string, bar: [number, number] | null, tone: string}} Gauge
 * @typedef {object} Scene
 * @property {number} id
 * @property {string} title
 * @property {import("./cave.js").Cave | import("./land.js").Land | null} picture
 * @property {Gauge[]} gauges
 * @property {import("./controls.js").Control[]} controls
 * @property {boolean} has_move_keys
 * @property {string[] | null} door
 * @property {string[]} commands
 * @property {{label: string, seconds_left: number} | null} contest
 */

/** @type {Record<string, string>} */
const ICONS = {
  Health: "hero",
  Monster: "monster",
  Slain: "skull",
  Potions: "potion",
  Weapon: "sword",
  Armor: "armor",
};

let ticking = 0;

/**
 * @param {Scene} scene
 * @param {import("./controls.js").Controls} controls
 * @returns {void}
 */
export function drawPicture({ picture }, controls) {
  byId("scene").className = picture ? "" : "empty";
  document.body.classList.toggle("pictured", picture !== null);
  byId("picture").setAttribute("aria-label", picture?.description ?? "");
  if (picture?.kind === "quest") drawLand(byId("picture"), picture, (place, click) => controls.travel(place, click));
  else if (picture) drawCave(byId("picture"), picture, controls);
  else byId("picture").replaceChildren();
}

/**
 * @param {Scene} scene
 * @returns {void}
 */
export function drawFigures({ title, picture, gauges, contest, door }) {
  byId("standing").replaceChildren(...(door ?? []).map((words) => element("li", "", words)));
  byId("title").textContent = title;
  const list = byId("gauges");
  const kind = picture?.kind ?? "";
  if (list.className !== kind) list.replaceChildren(...gauges.map(emptyGauge));
  list.className = kind;
  gauges.forEach(({ text, bar, tone }, index) => {
    const [, value, track] = list.children[index].children;
    value.textContent = text;
    value.className = tone;
    if (!bar) return;
    track.className = `bar ${tone}`;
    /** @type {HTMLElement} */ (track.firstElementChild).style.width = `${(100 * bar[0]) / bar[1]}%`;
  });
  runClock(contest);
}

/**
 * @param {Gauge} gauge
 * @returns {HTMLElement}
 */
function emptyGauge({ label, bar }) {
  const icon =
    label in ICONS ? shape("svg", { viewBox: "0 0 2 2", "aria-hidden": "true" }, figure(ICONS[label], 1, 1, 2)) : "";
  const gauge = element("div", label === "Here" ? "here" : "", element("dt", "", icon, label), element("dd", ""));
  if (bar) gauge.appendChild(element("dd", "bar", element("span", ""))).setAttribute("aria-hidden", "true");
  return gauge;
}

/**
 * @param {Scene["contest"]} contest
 * @returns {void}
 */
function runClock(contest) {
  clearInterval(ticking);
  if (!contest) return byId("clock").replaceChildren();
  const end = Date.now() + 1000 * contest.seconds_left;
  const tick = () => {
    const seconds = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    byId("clock").replaceChildren(element("b", "", timeLeft(seconds)), ` ${contest.label}`);
  };
  ticking = setInterval(tick, 250);
  tick();
}
