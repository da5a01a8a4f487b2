// Draws the wall board. It polls the server, so it also recovers after a restart.

import { drawContest } from "./contest.js";
import { byId, element, setText } from "./draw.js";
import { deviceSecret, load, save, takeCodeFromAddress } from "./saved.js";

/**
 * @typedef {{rank: number, name: string, score: string, detail: string, leads: boolean}} Row
 * @typedef {{board: string, league: string, title: string, period: string, headings: string[], rows: Row[]}} Board
 * @typedef {{id: number, name: string, deed: string, when: string}} Win
 * @typedef {object} Wall
 * @property {Board[]} boards
 * @property {Board[]} weeks
 * @property {Win[]} wins
 * @property {number} online
 * @property {string} telnet
 * @property {string | null} ssh
 * @property {string} url
 * @property {string | null} code
 * @property {string[]} qr
 * @property {import("./contest.js").Contest | null} contest
 */

const POLL_MS = 1000;
const TIMEOUT_MS = 8000;
/** One group of rows stays for this long before the next takes its turn. */
const TURN_MS = 8000;
const SMALLEST_PX = 12;
/** Scanners need a blank border of this many modules around a QR code. */
const QUIET_ZONE = 4;
const SCORE_NOTE = "A bot's score is its win rate, less what luck could explain. More games leave less to luck.";

const isFromGame = new URLSearchParams(location.search).has("from-game");
/** A phone scrolls through all the boards, and a projector shows them in turn. The same query is in board.css. */
const scrolls = matchMedia("(max-aspect-ratio: 1 / 1), (max-height: 500px)");
let code = keepCode(takeCodeFromAddress() ?? load().wallCode ?? "");
/** Somebody has typed `code`, and the server has not accepted it yet. */
let isCodeTyped = false;
let drawn = "";
let newestWin = Infinity;

/**
 * @param {string} wallCode
 * @returns {string} Returns the code that it was given.
 */
function keepCode(wallCode) {
  save({ ...load(), wallCode });
  return wallCode;
}

/**
 * @param {Board} board
 * @returns {HTMLElement}
 */
function drawBoard({ board, league, title, period, headings, rows }) {
  const items = rows.map(({ rank, name, score, detail, leads }) =>
    element(
      "li",
      leads ? "leads" : "",
      element("span", "rank", String(rank)),
      element("bdi", "name", name),
      element("span", "score", score),
      element("span", "detail", detail),
    ),
  );
  const head = element(
    "p",
    "headings",
    element("span", "period", period),
    element("span", "score", headings[0]),
    element("span", "detail", headings[1]),
  );
  return element("section", `board ${league} ${board}`, element("h2", "", title), head, element("ol", "", ...items));
}

/**
 * @param {Pick<Wall, "boards" | "weeks" | "contest">} wall
 * @param {number | null} turn A drop-in, all time, the week and the bots take turns, if they have rows. Null shows all.
 * @returns {HTMLElement[]}
 */
function drawStage({ boards, weeks, contest }, turn) {
  if (contest && !contest.takes_turns) return drawContest(contest, turn);
  /** @type {(group: Board[]) => boolean} */
  const hasRows = (group) => group.some(({ rows }) => rows.length > 0);
  const people = boards.filter(({ league }) => league === "people");
  const bots = boards.filter(({ league, rows }) => league === "bots" && rows.length > 0);
  const week = hasRows(weeks) && turn !== null ? [...weeks, ...people.slice(-1)] : weeks;
  const groups = [people, week, bots].filter(hasRows);
  if (groups.length === 0 && !contest) groups.push(people);
  const turns = groups.map((group) => [
    ...group.map(drawBoard),
    ...(group === bots ? [element("p", "note", SCORE_NOTE)] : []),
  ]);
  if (contest) turns.unshift(drawContest(contest, turn === null ? null : Math.floor(turn / (turns.length + 1))));
  return turn === null ? turns.flat() : turns[turn % turns.length];
}

/**
 * @param {Win} win
 * @returns {HTMLElement}
 */
function drawWin({ id, name, deed, when }) {
  const lines = [element("bdi", "name", name), element("span", "detail", deed), element("span", "detail when", when)];
  return element("li", id > newestWin ? "fresh" : "", ...lines);
}

/**
 * Shrinks a long name rather than cut it, since two may differ only at the end. At the smallest size, it is made narrower.
 * @param {Element} name
 * @returns {void}
 */
function fit(name) {
  if (name.scrollWidth <= name.clientWidth || !(name instanceof HTMLElement)) return;
  const size = parseFloat(getComputedStyle(name).fontSize);
  const wanted = ((size * name.clientWidth) / name.scrollWidth) * 0.96;
  name.style.fontSize = `${Math.min(size, Math.max(SMALLEST_PX, wanted))}px`;
  if (name.scrollWidth <= name.clientWidth) return;
  const letters = element("span", "narrowed", ...name.childNodes);
  name.append(letters);
  letters.style.transform = `scaleX(${name.clientWidth / (letters.scrollWidth + 1)})`;
}

/**
 * @param {string[]} rows
 * @returns {void}
 */
function drawCode(rows) {
  const canvas = /** @type {HTMLCanvasElement} */ (byId("qr"));
  canvas.width = rows.length + 2 * QUIET_ZONE;
  canvas.height = canvas.width;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#000";
  rows.forEach((row, y) => {
    [...row].forEach((module, x) => {
      if (module === "1") pen.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
    });
  });
}

/**
 * @param {Omit<Wall, "online">} wall
 * @returns {void}
 */
export function drawWall(wall) {
  const turn = scrolls.matches ? null : Math.floor(performance.now() / TURN_MS);
  const state = JSON.stringify([wall, turn, innerWidth, innerHeight]);
  if (state === drawn) return;
  drawn = state;
  byId("stage").replaceChildren(...drawStage(wall, turn));
  document.body.className = (byId("stage").querySelector(".contest") && wall.contest?.phase) ?? "";
  document.body.classList.toggle("inviting", Boolean(wall.contest?.entry));
  byId("wins").replaceChildren(...wall.wins.map(drawWin));
  byId("join-code").textContent = wall.code ? `Code: ${wall.code}` : "";
  document.querySelectorAll(".name").forEach(fit);
  newestWin = wall.wins[0]?.id ?? 0;
  byId("telnet").textContent = wall.telnet;
  byId("ssh").textContent = wall.ssh;
  byId("url").textContent = wall.url;
  byId("entry").textContent = wall.contest?.entry ?? "";
  byId("scan").hidden = wall.qr.length === 0;
  drawCode(wall.qr);
}

/**
 * @param {string} words
 * @param {string} className
 * @returns {void}
 */
function showStatus(words, className) {
  setText("online", words);
  byId("online").className = className;
}

/**
 * Shows the form for the join code. A wrong code counts as a guess each time, so the wall keeps polling without one, in
 * case the host turns the code off.
 * @returns {void}
 */
function askForCode() {
  if (code) byId("refusal").textContent = isCodeTyped ? "That is not the join code." : "The join code has changed.";
  document.body.className = "locked";
  drawn = "";
  code = keepCode("");
  byId("locked").hidden = false;
  showStatus("", "");
}

/** @returns {Promise<void>} */
async function refresh() {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const tried = code;
  const secret = isFromGame ? deviceSecret() : undefined;
  try {
    const address = `board.json${tried && `?code=${encodeURIComponent(tried)}`}`;
    const response = await fetch(address, { signal: timeout.signal, headers: secret ? { "Yore-Device": secret } : {} });
    if (response.status === 403) {
      if (tried === code) askForCode();
    } else {
      const { online, ...wall } = /** @type {Wall} */ (await response.json());
      byId("locked").hidden = true;
      isCodeTyped = false;
      drawWall(wall);
      showStatus(`${online} online`, "");
    }
  } catch {
    showStatus("Reconnecting\u2026", "down");
  } finally {
    clearTimeout(timer);
  }
  setTimeout(refresh, POLL_MS);
}

/**
 * Asks for a wake lock. Browsers give one only by HTTPS or on localhost, and take it back from a hidden page.
 * @returns {void}
 */
function keepDisplayOn() {
  if (!isFromGame && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

byId("locked").onsubmit = (event) => {
  event.preventDefault();
  code = keepCode(/** @type {HTMLInputElement} */ (byId("typed-code")).value.trim());
  byId("refusal").textContent = "";
  isCodeTyped = true;
};
// The game's own tab is still open, so a link to the game would start a second session.
if (isFromGame) {
  byId("back").hidden = false;
  byId("back").onclick = () => window.close();
  byId("url").removeAttribute("href");
}
// Safari gives a wake lock only after a click.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, keepDisplayOn);
keepDisplayOn();
refresh();
