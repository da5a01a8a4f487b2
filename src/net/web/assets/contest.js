// Draws a contest on the wall: entry, the countdown, the standing and the podium.

import { element } from "./draw.js";
import { timeLeft } from "./time.js";

/**
 * @typedef {{league: string, place: number | null, tie: string, name: string, wins: number, played: number, marks: boolean[]}} Entrant
 * @typedef {object} Contest
 * @property {string} name
 * @property {string} terms
 * @property {"open" | "countdown" | "running" | "over"} phase
 * @property {number} seconds
 * @property {number | null} seconds_left
 * @property {number} games
 * @property {number} entrants
 * @property {string} order
 * @property {string} tie_heading
 * @property {boolean} takes_turns
 * @property {string | null} entry
 * @property {boolean} results_waiting
 * @property {Entrant[]} rows People and then bots, each best first.
 */

const ROWS_AT_ONCE = 40;
/** Past this many games, the server sends no marks. */
const MAX_MARKS = 12;
/** The wall says for this long that time was added. */
const ADDED_MS = 15_000;

/** @type {Contest | null} */
let last = null;
let addedAt = -Infinity;

/**
 * @param {Contest} contest
 * @param {number | null} turn This ever-rising count picks the page of rows. Null shows all.
 * @returns {HTMLElement[]}
 */
export function drawContest(contest, turn) {
  const { phase, rows } = contest;
  if (last?.name === contest.name && contest.seconds > last.seconds) addedAt = performance.now();
  last = contest;
  const pages = turn === null ? 1 : Math.max(1, Math.ceil(rows.length / ROWS_AT_ONCE));
  const page = (turn ?? 0) % pages;
  const shown = turn === null ? rows : rows.slice(page * ROWS_AT_ONCE, (page + 1) * ROWS_AT_ONCE);
  const count = `${contest.entrants} entered${pages > 1 ? `, page ${page + 1} of ${pages}` : ""}`;
  const title = element("div", "", element("h2", "", element("bdi", "", contest.name)), element("p", "terms", `${contest.terms}; ${count}. Places go ${contest.order}.`));
  if (phase !== "over" && performance.now() - addedAt < ADDED_MS) title.append(element("p", "news", "The host has added time."));
  if (contest.results_waiting) title.append(element("p", "news", "Results are waiting for the server's disk."));
  const seconds = contest.seconds_left ?? 0;
  const state = { open: "To enter, type \u201ccontest\u201d", countdown: "Get ready", running: timeLeft(seconds), over: contest.results_waiting ? "Not final" : "Final standing" };
  const head = element("div", "head", title, element("p", `state ${phase}`, state[phase]));
  if (phase === "countdown") return [element("section", "contest", head, element("p", "count", String(seconds)))];
  if (phase === "open") {
    const names = shown.map(({ name }) => element("li", "", element("bdi", "name", name)));
    return [element("section", "contest", head, element("ol", "entered", ...names))];
  }
  // Each league has a podium, and its rows must stand under that one.
  const leagues = phase === "over" ? [...new Set(shown.map(({ league }) => league))] : [];
  const lists = leagues.length > 1 ? leagues.map((league) => shown.filter((row) => row.league === league)) : [shown];
  const fewestRows = phase === "over" ? 6 : 10;
  const standings = lists.map((list) => {
    const standing = element("ol", "standing", ...list.map((row) => drawEntrant(row, contest.games)));
    const columns = lists.length > 1 && list.length <= ROWS_AT_ONCE / 2 ? 1 : 2;
    standing.style.setProperty("--rows", String(Math.max(fewestRows, Math.ceil(list.length / columns))));
    standing.classList.toggle("crowded", list.length > columns * fewestRows);
    return standing;
  });
  if (phase !== "over") return [element("section", `contest ${phase}`, head, ...standings)];
  const columns = standings.map((standing, index) => element("div", "league", ...drawPodium(contest, leagues[index]), standing));
  return [element("section", "contest over", head, element("div", "podiums", ...columns))];
}

/**
 * @param {Entrant} entrant
 * @param {number} games
 * @returns {HTMLElement}
 */
function drawEntrant({ league, place, tie, name, wins, played, marks }, games) {
  /** @type {(game: number) => HTMLElement} */
  const mark = (game) => {
    if (game >= marks.length) return element("span", "unplayed", "\u00b7");
    return marks[game] ? element("span", "won", "\u2713") : element("span", "lost", "\u2717");
  };
  const progress = games > MAX_MARKS ? [`${played}/${games}`] : Array.from({ length: games }, (_, game) => mark(game));
  return element(
    "li",
    `${league}${place === 1 ? " leads" : ""}`,
    element("span", "rank", String(place ?? "")),
    element("bdi", "name", name),
    ...(league === "bots" ? [element("span", "tag", "bot")] : []),
    element("span", "marks", ...progress),
    element("span", "score", String(wins)),
    element("span", "tie", place === null ? "" : tie),
  );
}

/**
 * @param {Contest} contest
 * @param {string | undefined} league
 * @returns {HTMLElement[]}
 */
function drawPodium({ rows, results_waiting }, league) {
  const title = rows.some((row) => row.league === "bots") ? [element("h3", "", league === "bots" ? "Bots" : "People")] : [];
  if (results_waiting) return title;
  const steps = [1, 2, 3].flatMap((place) => drawStep(rows.filter((row) => row.league === league && row.place === place), place));
  return [...title, steps.length > 0 ? element("ol", "podium", ...steps) : element("p", "", "Nobody won a game.")];
}

/**
 * @param {Entrant[]} equals
 * @param {number} place
 * @returns {HTMLElement[]} The list is empty if nobody has that place.
 */
function drawStep(equals, place) {
  if (equals.length === 0) return [];
  const [{ wins }] = equals;
  const names = equals.length > 2 ? [`${equals.length} share it`] : equals.map(({ name }) => name);
  const step = element("span", "step", `${["1st", "2nd", "3rd"][place - 1]}, ${wins} ${wins === 1 ? "win" : "wins"}`);
  return [element("li", `place-${place}`, ...names.map((name) => element("bdi", "name", name)), step)];
}
