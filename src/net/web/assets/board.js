// The wall board. It asks again and again, which also carries it through a restart.

import { byId, element } from "./draw.js";

/**
 * @typedef {{rank: number, name: string, score: string, detail: string}} Row
 * @typedef {{board: string, league: string, title: string, rows: Row[]}} Board
 * @typedef {{id: number, name: string, deed: string}} Win
 * @typedef {{boards: Board[], wins: Win[], online: number, telnet: string, url: string, qr: string[]}} Wall
 */

const POLL_MS = 1500;
const PATIENCE_MS = 5000;
/** The blank border that scanners need, in modules. */
const QUIET_ZONE = 4;

let drawn = "";
let newestWin = Infinity;

/**
 * @param {Board} board
 * @returns {HTMLElement}
 */
function drawBoard({ board, league, title, rows }) {
  const items = rows.map(({ rank, name, score, detail }) =>
    element(
      "li",
      "",
      element("span", "rank", String(rank)),
      element("bdi", "name", name),
      element("span", "score", score),
      element("span", "detail", detail),
    ),
  );
  return element("section", `${league} ${board}`, element("h2", "", title), element("ol", "", ...items));
}

/**
 * @param {Win} win
 * @returns {HTMLElement}
 */
function drawWin({ id, name, deed }) {
  return element("li", id > newestWin ? "fresh" : "", element("bdi", "name", name), element("span", "detail", deed));
}

/**
 * @param {string[]} rows
 * @returns {void}
 */
function drawCode(rows) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("qr"));
  canvas.width = canvas.height = rows.length + 2 * QUIET_ZONE;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#000";
  rows.forEach((row, y) => {
    [...row].forEach((module, x) => module === "1" && pen.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1));
  });
}

/**
 * @param {Omit<Wall, "online">} wall
 * @returns {void}
 */
function drawWall(wall) {
  if (JSON.stringify(wall) === drawn) return;
  drawn = JSON.stringify(wall);
  byId("boards").replaceChildren(...wall.boards.map(drawBoard));
  byId("wins").replaceChildren(...wall.wins.map(drawWin));
  newestWin = wall.wins[0]?.id ?? 0;
  byId("telnet").textContent = wall.telnet;
  byId("url").textContent = wall.url;
  drawCode(wall.qr);
}

/**
 * @param {string} words
 * @param {string} className
 * @returns {void}
 */
function showStatus(words, className) {
  const status = byId("online");
  if (status.textContent !== words) status.textContent = words;
  status.className = className;
}

/** @returns {Promise<void>} */
async function refresh() {
  try {
    const response = await fetch("/board.json", { signal: AbortSignal.timeout(PATIENCE_MS) });
    const { online, ...wall } = /** @type {Wall} */ (await response.json());
    drawWall(wall);
    showStatus(`${online} online`, "");
  } catch {
    showStatus("Reconnecting\u2026", "down");
  }
  setTimeout(refresh, POLL_MS);
}

refresh();
