// Draws the latest contest with its next step, and the finished ones.

import { element } from "./draw.js";
import { showOpening } from "./opening.js";
import { button, fieldButton, redraw, table } from "./parts.js";
import { nameButton } from "./player.js";
import { requestButton, send } from "./requests.js";
import { downloadWorkbook, latest } from "./server.js";

/**
 * @typedef {import("./server.js").Overview} Overview
 * @typedef {import("./server.js").Contest} Contest
 */

const COUNTDOWN_SECONDS = 10;

/**
 * @param {Overview} overview
 * @returns {void}
 */
export function drawContests({ contest, past }) {
  const whose = contest?.group ? `, for ${contest.group}` : "";
  const title = contest ? `Contest: ${contest.name}${whose}` : "Contest";
  redraw("contest-title", title, () => [title]);
  redraw("contest-state", [contest], () => drawState(contest));
  redraw("contest-steps", [contest?.id, contest?.phase, contest?.is_repeated], () => drawSteps(contest));
  redraw("standing", [contest?.rows, contest?.phase, contest?.missing, contest?.missing_count], () =>
    contest ? drawStanding(contest) : [],
  );
  redraw("past", past, () => (past.length > 0 ? past.map(drawPast) : [element("p", "faint", "There are none yet.")]));
}

/**
 * @param {Contest | null} contest
 * @returns {HTMLElement[]}
 */
function drawState(contest) {
  if (!contest) return [element("p", "", "In a contest, everybody plays the same secret dungeons against one clock.")];
  const left = contest.time_left;
  const state = {
    open: element("p", "", "Entry is open. Players choose Contest in the lobby. Start it when all are in."),
    countdown: element("p", "clock", `Starts in ${left}`),
    running: element("p", "clock", `${left} left`),
    over: element("p", "", contest.ending),
  };
  const repeats = contest.is_repeated ? " The next round opens by itself." : "";
  return [
    element("p", "faint", `${contest.terms}; ${contest.entrants} entered. Places go ${contest.order}.${repeats}`),
    state[contest.phase],
  ];
}

/**
 * @param {Contest | null} contest
 * @returns {HTMLElement[]}
 */
function drawSteps(contest) {
  if (!contest) return [button("Open a contest", showOpening, "next")];
  const { name, phase } = contest;
  if (phase === "over")
    return [workbookButton("Download the results", name, "next"), button("Open a contest", showOpening)];
  const target = { contest: { id: contest.id } };
  const cancel = requestButton("Cancel the contest", { contest: { cancel: target } });
  if (phase === "open") {
    return [
      requestButton("Start the contest", { contest: { start: { ...target, countdown: COUNTDOWN_SECONDS } } }, "next"),
      cancel,
    ];
  }
  return [
    fieldButton(
      "Admit a latecomer",
      "The player's name",
      (typed) => send({ contest: { admit: { ...target, name: typed } } }),
      latecomers,
    ),
    requestButton("Add 5 minutes", { contest: { extend: { ...target, seconds: 5 * 60 } } }),
    ...(contest.is_repeated ? [requestButton("Stop repeating", { contest: { stop_repeating: target } })] : []),
    requestButton("End it now", { contest: { stop: target } }),
    cancel,
  ];
}

/** @returns {string[]} Returns the class's members and the players online who have not entered. */
function latecomers() {
  const { contest, players } = latest();
  const known = new Set([...(contest?.missing ?? []), ...players.map(({ name }) => name)]);
  for (const { name } of contest?.rows ?? []) known.delete(name);
  return [...known];
}

/**
 * @param {Contest} contest
 * @returns {HTMLElement[]}
 */
function drawStanding({ phase, rows, games, tie_heading, missing, missing_count }) {
  const cells = rows.map(({ place, name, league, wins, played, tie }) => [
    String(place ?? "-"),
    element("span", "", nameButton(name), league === "bots" ? " (bot)" : ""),
    String(wins),
    `${played} of ${games}`,
    tie,
  ]);
  const entered =
    phase === "open"
      ? table(
          ["Entered"],
          cells.map(([, name]) => [name]),
        )
      : table(["Place", "Name", "Wins", "Played", tie_heading], cells);
  const absent = table(
    [`Yet to enter: ${missing_count}`],
    missing.map((name) => [nameButton(name)]),
  );
  const tables = [...(rows.length > 0 ? [entered] : []), ...(missing.length > 0 ? [absent] : [])];
  return phase === "open" ? tables.reverse() : tables;
}

/**
 * @param {Overview["past"][number]} contest
 * @returns {HTMLElement}
 */
function drawPast({ id, name }) {
  const remove = requestButton("Delete", { contest: { cancel: { contest: { id } } } });
  return element("div", "row", element("bdi", "", name), workbookButton("Workbook", name), remove);
}

/**
 * @param {string} label
 * @param {string} contest
 * @param {string} [className]
 * @returns {HTMLElement}
 */
function workbookButton(label, contest, className) {
  return button(label, () => downloadWorkbook(contest, { contest }), className);
}
