// Shows and prints slips. The page keeps none: it asks the server each time, so what it prints works.

import { byId, element } from "./draw.js";
import { button, dialog, table } from "./parts.js";
import { send } from "./requests.js";
import { ask, overview } from "./server.js";

/** @typedef {{group: string} | {players: string[]}} Whose This is a `Whose` of admin/request.rs. */

/**
 * @param {Whose} whose
 * @returns {Promise<{rows: string[][], lacking: string[]}>}
 */
async function fetchSlips(whose) {
  const { slips } = await ask({ slips: whose });
  return slips ?? { rows: [], lacking: [] };
}

/**
 * @param {string} title
 * @param {Whose} whose
 * @returns {Promise<void>}
 */
export async function showSlips(title, whose) {
  const { rows, lacking } = await fetchSlips(whose);
  const contents = [];
  const buttons = [];
  if (rows.length > 0) {
    contents.push(element("div", "text", table(["Name", "Password"], rows)));
    const label = rows.length === 1 ? "Print the slip" : `Print ${rows.length} slips`;
    buttons.push(button(label, () => printSlips(whose), "next"));
  }
  if (lacking.length > 0) {
    const choice = drawLacking(lacking);
    contents.push(choice);
    buttons.push(button("Replace the ticked slips", () => replaceTicked(choice)));
  }
  if (contents.length === 0) {
    contents.push(
      element("p", "", "Nobody here has an unused slip. For a forgotten password, use Members and reset it."),
    );
  }
  dialog(title, contents, buttons, "Close");
}

/**
 * @param {string[]} names
 * @returns {HTMLElement}
 */
function drawLacking(names) {
  const legend =
    "These slips still work, but are from before Yore's last start, so it cannot print them. Tick any that are lost.";
  const labels = names.map((name) => {
    const box = Object.assign(element("input", ""), { type: "checkbox", value: name });
    return element("label", "", box, element("bdi", "", name));
  });
  const tickAll = button("Tick all", () => {
    for (const label of labels) /** @type {HTMLInputElement} */ (label.control).checked = true;
  });
  return element("fieldset", "columns", element("legend", "", legend), ...labels, tickAll);
}

/**
 * @param {HTMLElement} choice
 * @returns {ReturnType<typeof send>}
 */
function replaceTicked(choice) {
  const ticked = [...choice.querySelectorAll("input")].filter((box) => box.checked);
  if (ticked.length === 0) throw new Error("Tick the names whose slips are lost.");
  const whose = { players: ticked.map((box) => box.value) };
  return send({ new_slips: whose }, { show: () => showSlips("New slips", whose) });
}

/**
 * @param {Whose} whose
 * @returns {Promise<void>}
 */
async function printSlips(whose) {
  const ways = await overview();
  const { rows } = await fetchSlips(whose);
  if (rows.length === 0) throw new Error("These slips have been used or replaced meanwhile.");
  byId("slips").replaceChildren(...rows.map((slip) => drawSlip(slip, ways)));
  print();
}

/**
 * @param {string[]} slip
 * @param {import("./server.js").Overview} ways
 * @returns {HTMLElement}
 */
function drawSlip([name, password], { join, has_web }) {
  const lines = [has_web ? ["Open ", join.url] : ["Type ", join.telnet]];
  if (join.code) lines.push(["Join code: ", join.code]);
  lines.push(["Name: ", name], ["Password: ", password]);
  const drawn = lines.map(([label, value]) => element("p", "", label, element("b", "", element("bdi", "", value))));
  return element(
    "div",
    "slip",
    ...drawn,
    element("small", "", "Yore will then ask you to choose a password of your own."),
  );
}

// The browser's own Print command would otherwise print them again later, when they may no longer work.
addEventListener("afterprint", () => byId("slips").replaceChildren());
