// Draws how to join, the chat's controls and who is here.

import { byId, element } from "./draw.js";
import { onSubmit, redraw, table } from "./parts.js";
import { manage, nameButton } from "./player.js";
import { requestButton, send } from "./requests.js";

/** @typedef {import("./server.js").Overview} Overview */

/**
 * @param {Overview} overview
 * @returns {void}
 */
export function drawRoom({ join, has_web, is_chat_on, online, players, sanctions }) {
  redraw("ways", join, () => drawWays(join, has_web));
  redraw("code-off", join.code, () =>
    join.code ? [requestButton("Switch the code off", { join_code: { code: "off" } })] : [],
  );
  redraw("chat", is_chat_on, () => [
    requestButton(`Switch chat ${is_chat_on ? "off" : "on"}`, { chat: { is_on: !is_chat_on } }),
  ]);
  redraw("room-title", online, () => [`Who is here: ${online}`]);
  redraw("players", [players, online], () => drawPlayers(players, online));
  redraw("sanctions", sanctions, () =>
    sanctions.map(({ text, lift }) => element("div", "row", element("span", "", text), requestButton("Lift", lift))),
  );
  redraw("everybody", online > 0, () => (online > 0 ? [requestButton("Disconnect everybody", "kick_all")] : []));
}

/**
 * @param {Overview["join"]} join
 * @param {boolean} hasWeb
 * @returns {HTMLElement[]}
 */
function drawWays({ url, telnet, ssh, code }, hasWeb) {
  /** @type {(label: string, path: string, className?: string) => HTMLElement} */
  const link = (label, path, className = "") =>
    Object.assign(element("a", className, label), { href: new URL(path, url), target: "_blank" });
  const withCode = code ? `?code=${encodeURIComponent(code)}` : "";
  const pages = () => [
    link(url, withCode, "address"),
    link("Open the wall, for a projector", `board${withCode}`),
    link("Open the manual", "docs"),
  ];
  const terminals = [telnet, ssh].flatMap((line) => (line ? [element("code", "", line)] : []));
  const warning = /^telnet (127\.|::1 )/.test(telnet)
    ? [element("p", "refusal", "Only this computer can reach these addresses.")]
    : [];
  return [
    ...(hasWeb ? pages() : []),
    ...warning,
    element("div", "faint", ...terminals),
    ...(code ? [element("p", "address", `Code: ${code}`)] : []),
  ];
}

/**
 * @param {Overview["players"]} players
 * @param {number} online
 * @returns {HTMLElement[]}
 */
function drawPlayers(players, online) {
  if (online === 0) return [element("p", "faint", "Nobody yet. Give the players the address under How to join.")];
  const rows = players.map(({ name, address, doing }) => [nameButton(name), doing, element("span", "faint", address)]);
  const rest =
    online > players.length
      ? [element("p", "faint", `And ${online - players.length} more. Type a name above to manage one.`)]
      : [];
  return [table(["Name", "Doing", "Address"], rows), ...rest];
}

/**
 * Sends a form's request, and empties the form if that works.
 * @param {string} id
 * @param {(fields: Record<string, string>) => import("./server.js").Request} requestOf
 * @returns {void}
 */
function sendOnSubmit(id, requestOf) {
  onSubmit(byId(id), async (fields) => {
    const said = await send(requestOf(fields));
    /** @type {HTMLFormElement} */ (byId(id)).reset();
    return said;
  });
}

sendOnSubmit("code-form", ({ code }) => ({ join_code: { code } }));
sendOnSubmit("announce-form", ({ text }) => ({ announce: { text } }));
onSubmit(byId("find-form"), ({ player }) => {
  if (player.trim() === "") throw new Error("Type a player's name first.");
  manage(player.trim().replace(/\s+/g, "-"));
});
