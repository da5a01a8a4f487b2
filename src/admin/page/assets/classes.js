// Lists the classes, each with what the host can do about it.

import { element } from "./draw.js";
import { button, dialog, redraw, table } from "./parts.js";
import { nameButton } from "./player.js";
import { send } from "./requests.js";
import { ask, downloadWorkbook } from "./server.js";
import { showSlips } from "./slips.js";

/** @typedef {import("./server.js").Overview} Overview */

/**
 * @param {Overview} overview
 * @returns {void}
 */
export function drawClasses({ groups }) {
  redraw("groups", groups, () => {
    if (groups.length > 0) return groups.map(drawGroup);
    return [element("p", "faint", "There are none yet. Players need no class to play.")];
  });
}

/**
 * @param {Overview["groups"][number]} group
 * @returns {HTMLElement}
 */
function drawGroup({ name: group, members }) {
  // The question stays open, so this returns no words.
  const download = async () => {
    await downloadWorkbook(group, { group });
  };
  const before = () => [button("Download its workbook first", download, "next")];
  return element(
    "div",
    "row",
    element("span", "", element("bdi", "", group), `: ${members} ${members === 1 ? "player" : "players"}`),
    button("Members", () => showMembers(group)),
    button("Print slips", () => showSlips(`Slips for ${group}`, { group })),
    button("Workbook", () => downloadWorkbook(group, { group })),
    button("Dissolve", () => send({ group: { dissolve: { group } } }, { before })),
    button("Delete its players", () => send({ forget: { group } }, { before })),
  );
}

/**
 * @param {string} group
 * @returns {Promise<void>}
 */
async function showMembers(group) {
  const { players = [] } = await ask({ players: { group } });
  const rows = players.map(({ name, password, games, last_played }) => [
    nameButton(name),
    password,
    String(games),
    last_played ?? "-",
  ]);
  const members = table(["Name", "Password", "Finished in all", "Last played"], rows);
  dialog(group, [element("div", "text", members)], [], "Close");
}
