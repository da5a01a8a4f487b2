// The dialog with all that the host can do about one player.

import { element } from "./draw.js";
import { button, dialog, fieldButton, onSubmit } from "./parts.js";
import { requestButton, send } from "./requests.js";
import { latest } from "./server.js";
import { showSlips } from "./slips.js";

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
export function nameButton(name) {
  return Object.assign(
    button(name, () => manage(name), "name"),
    { dir: "auto" },
  );
}

/**
 * @param {string} name
 * @returns {void}
 */
export function manage(name) {
  const account = [
    fieldButton("Rename", `New name. ${name} is disconnected, so tell them what it is.`, (typed) =>
      send({ rename: { old: name, new: typed } }),
    ),
    button("Reset password", () =>
      send({ reset_password: { name } }, { show: () => showSlips("Temporary password", { players: [name] }) }),
    ),
    button("Move to a class", () => chooseClass(name)),
  ];
  const conduct = [
    requestButton("Mute", { mute: { name } }),
    requestButton("Kick", { kick: { name } }),
    requestButton("Ban", { ban: { name_or_address: name } }),
    requestButton("Forget", { forget: { pattern: name } }),
  ];
  const note = element(
    "p",
    "faint",
    "Mute stops their chat. Kick disconnects them, and Ban keeps the name out too. Forget deletes them from every board.",
  );
  const rows = [contestButtons(name), account, conduct].filter((row) => row.length > 0);
  dialog(name, [...rows.map((row) => element("div", "buttons", ...row)), note], [], "Close");
}

/**
 * @param {string} name
 * @returns {HTMLElement[]}
 */
function contestButtons(name) {
  const shown = latest().contest;
  if (!shown) return [];
  const entrant = { contest: { id: shown.id }, name };
  const hasEntered = shown.rows.some((row) => row.name.toLowerCase() === name.toLowerCase());
  const buttons = [];
  if (shown.phase !== "over") {
    buttons.push(
      requestButton(hasEntered ? "Allow another device" : "Admit to the contest", { contest: { admit: entrant } }),
    );
  }
  // Only the first rows of a large contest come to the page, so anybody may be among the rest.
  if (hasEntered || shown.entrants > shown.rows.length) {
    buttons.push(requestButton("Remove from the contest", { contest: { remove: entrant } }));
  }
  return buttons;
}

/**
 * @param {string} name
 * @returns {void}
 */
function chooseClass(name) {
  const { groups } = latest();
  if (groups.length === 0) throw new Error("There is no class yet. Add one under Classes, with this name in its list.");
  const choice = element("select", "", ...groups.map((group) => new Option(group.name, group.name)));
  choice.name = "group";
  const form = dialog(
    "Move to a class",
    [element("label", "", `Class for ${name}`, choice)],
    [element("button", "next", "Move")],
  );
  onSubmit(form, ({ group }) => send({ group: { move: { group, names: [name] } } }));
}
