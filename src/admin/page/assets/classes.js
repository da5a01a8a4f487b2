// Adds a class from a pasted list, prints a slip for each pupil, and lists the classes.

import { byId, element } from "./draw.js";
import { button, dialog, onSubmit, redraw, table, text } from "./parts.js";
import { nameButton } from "./player.js";
import { requestButton } from "./requests.js";
import { ask, downloadWorkbook } from "./server.js";

/** @typedef {import("./server.js").Overview} Overview */

/** @type {Pick<Overview, "join" | "has_web">} */
let ways;

/**
 * @param {Overview} overview
 * @returns {void}
 */
export function drawClasses(overview) {
  const { groups } = overview;
  ways = overview;
  redraw("groups", groups, () => (groups.length > 0 ? groups.map(drawGroup) : [element("p", "faint", "There are none yet. Players need no class to play.")]));
}

/**
 * @param {Overview["groups"][number]} group
 * @returns {HTMLElement}
 */
function drawGroup({ name: group, members }) {
  return element(
    "div",
    "row",
    element("span", "", element("bdi", "", group), `: ${members} ${members === 1 ? "player" : "players"}`),
    button("Members", () => showMembers(group)),
    button("Workbook", () => downloadWorkbook(group, { group })),
    requestButton("Dissolve", { group: { dissolve: { group } } }),
    requestButton("Delete its players", { forget: { group } }),
  );
}

/**
 * @param {import("./server.js").Answer} answer
 * @returns {string[][]} Returns the cells of each line.
 */
function rowsOf({ table }) {
  return table?.rows ?? [];
}

/**
 * @param {string} group
 * @returns {Promise<void>}
 */
async function showMembers(group) {
  const { players = [] } = await ask({ players: { group } });
  const rows = players.map(({ name, password, games, last_played }) => [nameButton(name), password, String(games), last_played ?? "-"]);
  const members = table(["Name", "Password", "Games", "Last played"], rows);
  dialog(group, [element("div", "text", members)], [], "Close");
}

/**
 * @param {Record<string, string>} fields
 * @returns {Promise<void>}
 */
async function showNames({ group, list }) {
  const answer = await ask({ group: { add: { group, list, is_dry_run: true } } }).catch((/** @type {Error} */ refusal) => {
    dialog("This list needs a change", [text(refusal.message)], [], "Go back");
  });
  if (!answer) return;
  const names = text(rowsOf(answer).map(([name]) => name).join("\n"));
  dialog(`Names for ${group}`, [element("p", "", `${answer.table?.note} A listed pupil's unused slip stops working.`), names], [button("Add them", () => add(group, list), "next")], "Go back");
}

/**
 * @param {string} group
 * @param {string} list
 * @returns {Promise<string | undefined>}
 */
async function add(group, list) {
  const answer = await ask({ group: { add: { group, list, is_dry_run: false } } });
  const slips = rowsOf(answer);
  /** @type {HTMLFormElement} */ (byId("class-form")).reset();
  const show = () => {
    // They are drawn anew, since the join code may have changed or another list's may be there.
    byId("slips").replaceChildren(...slips.map(drawSlip));
    const warning = element("p", "", "Print the slips before you close this page, since Yore keeps no copy of a password. For new ones, add the list again.");
    dialog(`Slips for ${group}`, [warning, element("div", "text", table(["Name", "Password"], slips))], [button("Print the slips", () => print(), "next")], "Close");
  };
  byId("earlier-slips").prepend(button(`Show the slips for ${group} (${slips.length})`, show));
  show();
  return answer.table?.note;
}

/**
 * @param {string[]} slip
 * @returns {HTMLElement}
 */
function drawSlip([name, password]) {
  const { url, telnet, code } = ways.join;
  const lines = [[ways.has_web ? "Open " : "Type ", ways.has_web ? url : telnet], ...(code ? [["Join code: ", code]] : []), ["Name: ", name], ["Password: ", password]];
  const drawn = lines.map(([label, value]) => element("p", "", label, element("b", "", element("bdi", "", value))));
  return element("div", "slip", ...drawn, element("small", "", "Yore will then ask you to choose a password of your own."));
}

onSubmit(byId("class-form"), showNames);
