// A contest on the wall: entry, the countdown, the standing and the podium.

import { element } from "./draw.js";

/**
 * @typedef {{league: string, rank: number, name: string, wins: number, played: number, marks: boolean[]}} Entrant
 * @typedef {object} Contest
 * @property {string} name
 * @property {string} terms
 * @property {"open" | "countdown" | "running" | "over"} phase
 * @property {number | null} seconds_left
 * @property {number} games
 * @property {number} entrants
 * @property {Entrant[]} rows People and then bots, each best first.
 */

const ROWS_AT_ONCE = 40;
/** Past this many games, the server sends no marks. */
const MAX_MARKS = 12;

/**
 * @param {Contest} contest
 * @param {number | null} turn Which group of rows is up, counting on for ever. Null shows all.
 * @returns {HTMLElement[]}
 */
export function drawContest(contest, turn) {
  const { phase, rows } = contest;
  const pages = turn === null ? 1 : Math.max(1, Math.ceil(rows.length / ROWS_AT_ONCE));
  const page = (turn ?? 0) % pages;
  const shown = turn === null ? rows : rows.slice(page * ROWS_AT_ONCE, (page + 1) * ROWS_AT_ONCE);
  const count = `${contest.entrants} entered${pages > 1 ? `, page ${page + 1} of ${pages}` : ""}`;
  const title = element("div", "", element("h2", "", element("bdi", "", contest.name)), element("p", "terms", `${contest.terms}; ${count}`));
  const seconds = contest.seconds_left ?? 0;
  const state = { open: "To enter, type \u201ccontest\u201d", countdown: "Get ready", running: clock(seconds), over: "Final standing" };
  const head = element("div", "head", title, element("p", `state ${phase}`, state[phase]));
  if (phase === "countdown") return [element("section", "contest", head, element("p", "count", String(seconds)))];
  if (phase === "open") {
    const names = shown.map(({ name }) => element("li", "", element("bdi", "name", name)));
    return [element("section", "contest", head, element("ol", "entered", ...names))];
  }
  const standing = element("ol", "standing", ...shown.map((row) => drawEntrant(row, contest.games)));
  standing.style.setProperty("--rows", String(Math.max(10, Math.ceil(shown.length / 2))));
  return [element("section", `contest ${phase}`, head, ...(phase === "over" ? drawPodiums(rows) : []), standing)];
}

/**
 * @param {number} seconds
 * @returns {string}
 */
function clock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/**
 * @param {Entrant} entrant
 * @param {number} games
 * @returns {HTMLElement}
 */
function drawEntrant({ league, rank, name, wins, played, marks }, games) {
  /** @type {(game: number) => HTMLElement} */
  const mark = (game) => {
    if (game >= marks.length) return element("span", "unplayed", "\u00b7");
    return marks[game] ? element("span", "won", "\u2713") : element("span", "lost", "\u2717");
  };
  const progress = games > MAX_MARKS ? [`${played}/${games}`] : Array.from({ length: games }, (_, game) => mark(game));
  return element(
    "li",
    `${league}${rank === 1 && wins > 0 ? " leads" : ""}`,
    element("span", "rank", wins > 0 ? String(rank) : ""),
    element("bdi", "name", name),
    ...(league === "bots" ? [element("span", "tag", "bot")] : []),
    element("span", "marks", ...progress),
    element("span", "score", String(wins)),
  );
}

/**
 * The people's podium, or the bots' if no person has entered. It has no place without a win.
 * @param {Entrant[]} rows
 * @returns {HTMLElement[]}
 */
function drawPodiums(rows) {
  const best = rows.filter(({ league, rank, wins }) => league === rows[0].league && rank <= 3 && wins > 0);
  const places = best.map(({ rank, name, wins }) =>
    element(
      "li",
      `place-${rank}`,
      element("bdi", "name", name),
      element("span", "step", `${["1st", "2nd", "3rd"][rank - 1]}, ${wins} ${wins === 1 ? "win" : "wins"}`),
    ),
  );
  return [places.length > 0 ? element("ol", "podium", ...places) : element("p", "terms", "Nobody won a game.")];
}
