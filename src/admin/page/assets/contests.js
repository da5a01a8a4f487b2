// Draws the latest contest with its next step, the dialog that opens one, and the finished ones.

import { byId, element } from "./draw.js";
import { askingButton, button, closeDialogs, fieldButton, onSubmit, redraw, send, table } from "./parts.js";
import { nameButton } from "./room.js";
import { downloadWorkbook } from "./server.js";
import { timeLeft } from "./time.js";

/**
 * @typedef {import("./server.js").Overview} Overview
 * @typedef {import("./contest.js").Contest} Contest
 */

/** Each ready choice fills the fields, and adds flags of its own. @type {Record<string, {fields: object, flags: string[]}>} */
const KINDS = {
  class: { fields: { lairs: 5, quests: 1, time: "20m" }, flags: [] },
  heat: { fields: {}, flags: [] },
  bots: { fields: { lairs: 200, quests: 0, time: "5m" }, flags: ["--tiebreak=turns"] },
  week: { fields: { lairs: 5, quests: 1, time: "7d" }, flags: ["--tiebreak=turns", "--drop-in"] },
};

const opening = /** @type {HTMLDialogElement} */ (byId("opening"));
const form = /** @type {HTMLFormElement} */ (opening.querySelector("form"));
/** @type {Pick<Overview, "groups" | "past">} */
let choices = { groups: [], past: [] };

/**
 * @param {Overview} overview
 * @returns {void}
 */
export function drawContests({ contest, missing, missing_count, groups, past }) {
  choices = { groups, past };
  redraw("contest-title", contest?.name ?? "", () => [contest ? `Contest: ${contest.name}` : "Contest"]);
  redraw("contest-state", [contest], () => drawState(contest));
  redraw("contest-steps", [contest?.name, contest?.phase], () => drawSteps(contest));
  redraw("standing", [contest?.rows, contest?.phase, missing, missing_count], () => (contest ? drawStanding(contest, missing, missing_count) : []));
  redraw("past", past, () => (past.length > 0 ? past.map(drawPast) : [element("p", "faint", "There are none yet.")]));
}

/**
 * @param {Contest | null} contest
 * @returns {HTMLElement[]}
 */
function drawState(contest) {
  if (!contest) return [element("p", "", "In a contest, everybody plays the same secret dungeons against one clock.")];
  const left = timeLeft(contest.seconds_left ?? 0);
  const winners = contest.rows.filter(({ place }) => place === 1).map(({ name, league }) => (league === "bots" ? `${name} (among the bots)` : name));
  const ending = winners.length > 0 ? `It is over. First place: ${winners.slice(0, 4).join(", ")}${winners.length > 4 ? " and others" : ""}.` : "It is over, and nobody won a game.";
  const state = {
    open: element("p", "", "Entry is open. Players choose Contest in the lobby. Start it when all are in."),
    countdown: element("p", "clock", `Starts in ${left}`),
    running: element("p", "clock", `${left} left`),
    over: element("p", "", contest.results_waiting ? "It is over, but results are waiting for the disk." : ending),
  };
  return [element("p", "faint", `${contest.terms}; ${contest.entrants} entered. Places go ${contest.order}.`), state[contest.phase]];
}

/**
 * @param {Contest | null} contest
 * @returns {HTMLElement[]}
 */
function drawSteps(contest) {
  if (!contest) return [button("Open a contest", showOpening, "next")];
  const { name, phase } = contest;
  if (phase === "over") return [workbookButton("Download the results", name, "next"), button("Open a contest", showOpening)];
  const admit = fieldButton("Admit a latecomer", "The player's whole name. If they are here, you can click it under Who is here.", (typed) => ["contest", "admit", "--", typed]);
  const cancel = askingButton("Cancel the contest", `${name} is removed, with every game that was played in it.`, ["contest", "cancel", "--", name]);
  if (phase === "open") return [button("Start the contest", () => send(["contest", "start"]), "next"), cancel];
  const stop = askingButton("End it now", "Games that are in play count as lost, and the standing is kept.", ["contest", "stop", "--", name]);
  return [admit, button("Add 5 minutes", () => send(["contest", "extend", "5m"])), stop, cancel];
}

/**
 * @param {Contest} contest
 * @param {string[]} missing
 * @param {number} missingCount
 * @returns {HTMLElement[]}
 */
function drawStanding({ phase, rows, games, tie_heading }, missing, missingCount) {
  const cells = rows.map(({ place, name, league, wins, played, tie }) => [
    String(place ?? "-"),
    element("span", "", nameButton(name), league === "bots" ? " (bot)" : ""),
    String(wins),
    `${played} of ${games}`,
    tie,
  ]);
  const entered = phase === "open" ? table(["Entered"], cells.map(([, name]) => [name])) : table(["Place", "Name", "Wins", "Played", tie_heading], cells);
  const absent = table([`Yet to enter: ${missingCount}`], missing.map((name) => [nameButton(name)]));
  const tables = [...(rows.length > 0 ? [entered] : []), ...(missing.length > 0 ? [absent] : [])];
  return phase === "open" ? tables.reverse() : tables;
}

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
function drawPast(name) {
  const remove = button("Delete", () => send(["contest", "cancel", "--", name]));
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

/** @returns {void} */
function showOpening() {
  form.reset();
  form.group.replaceChildren(new Option("Anybody", ""), ...choices.groups.map(([name]) => new Option(`Only ${name}`, name)));
  form.earlier.replaceChildren(...choices.past.map((name) => new Option(name, name)));
  /** @type {HTMLInputElement} */ (form.querySelector("[value=heat]")).disabled = choices.past.length === 0;
  form.querySelector(".refusal")?.replaceChildren();
  showKind();
  opening.showModal();
}

/** @returns {void} */
function showKind() {
  const kind = form.kind.value;
  for (const [name, value] of Object.entries(KINDS[kind].fields)) form[name].value = value;
  for (const label of form.querySelectorAll("label")) label.hidden = label.dataset.for === (kind === "heat" ? "new" : "heat");
}

form.querySelector("fieldset")?.addEventListener("change", showKind);
byId("not-now").onclick = closeDialogs;
onSubmit(form, ({ kind, title, group, earlier, lairs, quests, time }) => {
  const games = kind === "heat" ? [`--same-as=${earlier}`] : [`--lairs=${lairs}`, `--quests=${quests}`, `--time=${time}`];
  return send(["contest", "open", ...games, ...KINDS[kind].flags, ...(group ? [`--for=${group}`] : []), "--", title]);
});
