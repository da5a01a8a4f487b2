// Draws a contest on the wall: entry, the countdown, the standing and the podium.

import { element } from "./draw.js";

/**
 * @typedef {{league: string, place: number | null, tie: string, name: string, wins: number, played: number, marks: boolean[]}} Entrant
 * @typedef {object} Contest
 * @property {string} name
 * @property {string} terms
 * @property {"open" | "countdown" | "running" | "over"} phase
 * @property {number} seconds
 * @property {number | null} seconds_left
 * @property {string} time_left
 * @property {number} games
 * @property {number} entrants
 * @property {string} order
 * @property {string} tie_heading
 * @property {boolean} takes_turns
 * @property {string | null} entry
 * @property {boolean} results_waiting
 * @property {Entrant[]} rows People and then bots, each best first.
 */

/** These keep the rows of a projector at 1280x720 well above the smallest size of text. */
const NAMES_WHILE_OPEN = 40;
const COLUMN_WHILE_RUNNING = { fewest: 10, most: 20 };
const COLUMN_UNDER_PODIUM = { fewest: 8, most: 15 };
/** Past this many games, the server sends no marks. It is `Entry::MARKED_GAMES` there. */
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
  /** @type {(pages: Page<Entrant>[], body: HTMLElement) => HTMLElement[]} */
  const section = (pages, body) => [element("section", `contest ${phase}`, drawHead(contest, pages), body)];

  if (phase === "countdown") return section([], element("p", "count", String(contest.seconds_left ?? 0)));
  if (phase === "open") {
    const page = pageOf(rows, NAMES_WHILE_OPEN, turn);
    const names = page.items.map(({ name }) => element("li", "", element("bdi", "name", name)));
    return section([page], element("ol", "entered", ...names));
  }
  if (phase === "running") {
    const page = pageOf(rows, 2 * COLUMN_WHILE_RUNNING.most, turn);
    return section([page], drawColumns(contest, page.items, turn === null ? 1 : 2, COLUMN_WHILE_RUNNING.fewest));
  }
  // Each league has a podium, and its rows stand under that one and turn their own pages.
  const leagues = rows.length > 0 ? [...new Set(rows.map(({ league }) => league))] : ["people"];
  const columns = leagues.length > 1 || turn === null ? 1 : 2;
  const pages = leagues.map((league) => {
    const own = rows.filter((row) => row.league === league);
    return pageOf(own, columns * COLUMN_UNDER_PODIUM.most, turn);
  });
  const parts = leagues.map((league, index) => {
    const standing = drawColumns(contest, pages[index].items, columns, COLUMN_UNDER_PODIUM.fewest);
    return element("div", "league", ...drawPodium(contest, league), standing);
  });
  return section(pages, element("div", "podiums", ...parts));
}

/**
 * @template Item
 * @typedef {{items: Item[], number: number, of: number}} Page
 */

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @param {number | null} turn
 * @returns {Page<Item>}
 */
function pageOf(items, size, turn) {
  if (turn === null || items.length <= size) return { items, number: 1, of: 1 };
  const of = Math.ceil(items.length / size);
  const index = turn % of;
  return { items: items.slice(index * size, (index + 1) * size), number: index + 1, of };
}

/**
 * @param {Contest} contest
 * @param {Page<Entrant>[]} pages
 * @returns {HTMLElement}
 */
function drawHead(contest, pages) {
  const { phase } = contest;
  const turning = pages.filter(({ of }) => of > 1).map(({ number, of }) => `, page ${number} of ${of}`);
  const terms = `${contest.terms}; ${contest.entrants} entered${turning.join("")}. Places go ${contest.order}.`;
  const title = element("div", "", element("h2", "", element("bdi", "", contest.name)), element("p", "terms", terms));
  if (phase !== "over" && performance.now() - addedAt < ADDED_MS)
    title.append(element("p", "news", "The host has added time."));
  if (contest.results_waiting) title.append(element("p", "news", "Results are waiting for the server's disk."));
  const state = {
    open: "To enter, type \u201ccontest\u201d",
    countdown: "Get ready",
    running: contest.time_left,
    over: contest.results_waiting ? "Not final" : "Final standing",
  };
  return element("div", "head", title, element("p", `state ${phase}`, state[phase]));
}

/**
 * @param {Contest} contest
 * @param {Entrant[]} entrants
 * @param {number} count This is the number of columns.
 * @param {number} fewestRows A column has room for this many, so that a few rows do not become huge.
 * @returns {HTMLElement}
 */
function drawColumns(contest, entrants, count, fewestRows) {
  const height = Math.max(fewestRows, Math.ceil(entrants.length / count));
  const columns = element("div", "columns");
  columns.style.setProperty("--rows", String(height));
  columns.style.setProperty("--columns", String(count));
  for (let first = 0; first < entrants.length; first += height) {
    const rows = entrants.slice(first, first + height).map((entrant) => drawEntrant(entrant, contest.games));
    const headings = [
      ["rank", ""],
      ["who", "Name"],
      ["marks", "Games"],
      ["score", "Wins"],
      ["tie", contest.tie_heading],
    ];
    const head = element(
      "p",
      "headings",
      ...headings.map(([className, words]) => element("span", className, element("small", "", words))),
    );
    columns.append(element("div", "column", head, element("ol", "standing", ...rows)));
  }
  return columns;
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
  const title = rows.some((row) => row.league === "bots")
    ? [element("h3", "", league === "bots" ? "Bots" : "People")]
    : [];
  if (results_waiting) return title;
  const steps = [1, 2, 3].flatMap((place) =>
    drawStep(
      rows.filter((row) => row.league === league && row.place === place),
      place,
    ),
  );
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
