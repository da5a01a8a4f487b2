// Draws how to join, the chat's controls and who is here, with all that the host can do about one player.

import { byId, element } from "./draw.js";
import { askingButton, button, dialog, fieldButton, onSubmit, redraw, send, table, text } from "./parts.js";
import { request } from "./server.js";

/** @typedef {import("./server.js").Overview} Overview */

/** @type {Overview["contest"]} */
let contest = null;

/**
 * @param {Overview} overview
 * @returns {void}
 */
export function drawRoom(overview) {
  const { join, has_web, is_chat_on, online, players, sanctions } = overview;
  contest = overview.contest;
  redraw("ways", join, () => drawWays(join, has_web));
  redraw("code-off", join.code, () => (join.code ? [button("Switch the code off", () => send(["join-code", "off"]))] : []));
  redraw("chat", is_chat_on, () => [button(`Switch chat ${is_chat_on ? "off" : "on"}`, () => send(["chat", is_chat_on ? "off" : "on"]))]);
  redraw("room-title", online, () => [`Who is here: ${online}`]);
  redraw("players", [players, online], () => drawPlayers(players, online));
  redraw("sanctions", [sanctions, online > 0], () => [
    ...sanctions.map(({ text, lift }) => element("div", "row", element("span", "", text), button("Lift", () => send(lift)))),
    ...(online > 0 ? [askingButton("Disconnect everybody", "Their games are saved, and they may come back.", ["kick", "--all"])] : []),
  ]);
}

/**
 * @param {Overview["join"]} join
 * @param {boolean} hasWeb
 * @returns {HTMLElement[]}
 */
function drawWays({ url, telnet, ssh, code }, hasWeb) {
  /** @type {(label: string, path: string, className?: string) => HTMLElement} */
  const link = (label, path, className = "") => Object.assign(element("a", className, label), { href: new URL(path, url), target: "_blank" });
  const withCode = code ? `?code=${encodeURIComponent(code)}` : "";
  const pages = () => [link(url, withCode, "address"), link("Open the wall, for a projector", `board${withCode}`), link("Open the manual", "docs")];
  const terminals = [telnet, ssh].flatMap((line) => (line ? [element("code", "", line)] : []));
  const warning = /^telnet (127\.|::1 )/.test(telnet) ? [element("p", "refusal", "Only this computer can reach these addresses.")] : [];
  return [...(hasWeb ? pages() : []), ...warning, element("div", "faint", ...terminals), ...(code ? [element("p", "address", `Code: ${code}`)] : [])];
}

/**
 * @param {Overview["players"]} players
 * @param {number} online
 * @returns {HTMLElement[]}
 */
function drawPlayers(players, online) {
  if (online === 0) return [element("p", "faint", "Nobody yet. Give the players the address under How to join.")];
  const rows = players.map(({ name, address, doing }) => [nameButton(name), doing, element("span", "faint", address)]);
  const rest = online > players.length ? [element("p", "faint", `And ${online - players.length} more. Type a name above to manage one.`)] : [];
  return [table(["Name", "Doing", "Address"], rows), ...rest];
}

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
export function nameButton(name) {
  return Object.assign(button(name, () => manage(name), "name"), { dir: "auto" });
}

/**
 * @param {string} name
 * @returns {void}
 */
function manage(name) {
  /** @type {(label: string, ...words: string[]) => HTMLElement} */
  const plain = (label, ...words) => button(label, () => send([...words, "--", name]));
  const entered = contest?.rows.some((row) => row.name.toLowerCase() === name.toLowerCase());
  // Only the first rows of a large contest come to the page, so anybody may be among the rest.
  const mayHaveEntered = entered || (contest && contest.entrants > contest.rows.length);
  const inContest = [
    ...(contest && contest.phase !== "over" ? [plain(entered ? "Allow another device" : "Admit to the contest", "contest", "admit")] : []),
    ...(mayHaveEntered ? [askingButton("Remove from the contest", `${name} loses every game that they have played in it.`, ["contest", "remove", "--", name])] : []),
  ];
  const account = [
    fieldButton("Rename", `New name. ${name} is disconnected, so tell them what it is.`, (typed) => ["rename", "--", name, typed]),
    button("Reset password", () => askToReset(name)),
    fieldButton("Move to a class", `Class for ${name}`, (typed) => ["group", "move", "--", typed, name]),
  ];
  const conduct = [plain("Mute", "mute"), plain("Kick", "kick"), plain("Ban", "ban"), plain("Forget", "forget")];
  const note = element("p", "faint", "Mute stops their chat. Kick disconnects them, and Ban keeps the name out too. Forget deletes them from every board.");
  const rows = [inContest, account, conduct].filter((row) => row.length > 0).map((row) => element("div", "buttons", ...row));
  dialog(name, [...rows, note], [], "Close");
}

/**
 * @param {string} name
 * @returns {void}
 */
function askToReset(name) {
  const reset = async () => void dialog("Temporary password", [text((await request(["reset-password", "--", name])).Done ?? "")], [], "Close");
  dialog("Reset password?", [text(`${name} is disconnected, and their present password stops working.`)], [button("Reset password", reset)]);
}

/**
 * Sends a form's request, and empties the form if that works.
 * @param {string} id
 * @param {(fields: Record<string, string>) => string[]} words
 * @returns {void}
 */
function sendOnSubmit(id, words) {
  onSubmit(byId(id), async (fields) => {
    const said = await send(words(fields));
    /** @type {HTMLFormElement} */ (byId(id)).reset();
    return said;
  });
}

sendOnSubmit("code-form", ({ code }) => ["join-code", "--", code]);
sendOnSubmit("announce-form", ({ text }) => ["announce", "--", text]);
onSubmit(byId("find-form"), ({ player }) => manage(player.trim()));
