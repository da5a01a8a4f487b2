// Adds a class from a list. The server reads the list, and this shows its preview as a table that the host can mend.

import { byId, element } from "./draw.js";
import { button, dialog, onSubmit, table } from "./parts.js";
import { ask } from "./server.js";
import { showSlips } from "./slips.js";

/**
 * @typedef {object} Row
 * @property {number} line
 * @property {string} text
 * @property {string} name
 * @property {"new" | "member" | "outsider" | "moved" | "skipped" | "fault"} kind
 * @property {string} note
 *
 * @typedef {object} Preview This is a `Preview` of admin/preview.rs.
 * @property {{sample: string, is_chosen: boolean}[]} columns
 * @property {Row[]} rows
 * @property {string[]} unlisted
 * @property {string | null} fault
 *
 * @typedef {object} MemberList This is a `MemberList` of admin/request.rs.
 * @property {string} group
 * @property {number[]} bytes
 * @property {{columns?: number[], is_taken: Record<number, boolean>, corrected: Record<number, string>}} choices
 * @property {string[]} moved
 */

/** This is a little over the server's limit, so that the server says what that is. */
const MOST_BYTES_SENT = 129 * 1024;

const form = /** @type {HTMLFormElement} */ (byId("class-form"));
/** @type {MemberList} */
let list;
/** @type {Preview} */
let preview;
/** This counts the previews asked for, so that a late one cannot replace a newer one. */
let asked = 0;

/** @returns {Promise<number[]>} */
async function readBytes() {
  const source = form.file.files[0] ?? new Blob([form.list.value]);
  if (source.size === 0) throw new Error("Paste the pupils' names, or choose a file that has them.");
  const buffer = await source.slice(0, MOST_BYTES_SENT).arrayBuffer();
  return [...new Uint8Array(buffer)];
}

/**
 * @param {Record<string, string>} fields
 * @returns {Promise<void>}
 */
async function open({ group }) {
  list = { group, bytes: await readBytes(), choices: { is_taken: {}, corrected: {} }, moved: [] };
  await fetchPreview();
  const contents = element("div", "", element("p", "fault"), element("div", "text"), element("p", "faint"));
  contents.id = "preview";
  const columns = preview.columns.length > 1 ? [drawColumns()] : [];
  const shown = dialog(`Names for ${group}`, [...columns, contents], [button("Add them", add, "next")], "Go back");
  shown.parentElement?.classList.add("wide");
  // Enter in a name's field only confirms that name.
  shown.onsubmit = (event) => event.preventDefault();
  draw();
}

/** @returns {Promise<void>} */
async function fetchPreview() {
  const number = ++asked;
  const answer = await ask({ group: { preview: list } });
  if (number === asked && answer.preview) preview = answer.preview;
}

/** @returns {Promise<void>} */
async function refresh() {
  const refusal = document.querySelector("dialog[open] [role=alert]");
  try {
    await fetchPreview();
    refusal?.replaceChildren();
    draw();
  } catch (failure) {
    refusal?.replaceChildren(/** @type {Error} */ (failure).message);
  }
}

/** @returns {Promise<string>} */
async function add() {
  await fetchPreview();
  draw();
  if (preview.fault) throw new Error(preview.fault);
  const faulty = preview.rows.filter(({ kind }) => kind === "fault" || kind === "outsider");
  if (faulty.length > 0) {
    byId(`name-${faulty[0].line}`).focus();
    throw new Error(`Mend or leave out the marked rows first. Rows left: ${faulty.length}.`);
  }
  const answer = await ask({ group: { add: list } });
  const names = (answer.table?.rows ?? []).map(([name]) => name);
  form.reset();
  if (names.length > 0) await showSlips(`New slips for ${list.group}`, { players: names });
  return `${list.group} has the names in the list. New slips: ${names.length}.`;
}

/**
 * @param {string} id
 * @param {boolean} isChecked
 * @param {(isChecked: boolean) => void} choose
 * @returns {HTMLInputElement}
 */
function checkbox(id, isChecked, choose) {
  const box = Object.assign(element("input", ""), { type: "checkbox", id, checked: isChecked });
  box.onchange = () => {
    choose(box.checked);
    refresh();
  };
  return box;
}

/** @returns {HTMLElement} */
function drawColumns() {
  const chosen = new Set(preview.columns.flatMap(({ is_chosen }, index) => (is_chosen ? [index + 1] : [])));
  const labels = preview.columns.map(({ sample, is_chosen }, index) => {
    const box = checkbox(`column-${index}`, is_chosen, (isChecked) => {
      if (isChecked) chosen.add(index + 1);
      else chosen.delete(index + 1);
      list.choices.columns = [...chosen].sort((one, other) => one - other);
    });
    return element("label", "", box, element("bdi", "", sample || "(empty)"));
  });
  return element("fieldset", "columns", element("legend", "", "The names are in these columns"), ...labels);
}

/**
 * Makes a row's controls. They stay for as long as the row does, so that no click or typed letter is lost to a redraw.
 * @param {Row} row
 * @returns {(Node | string)[]}
 */
function makeRow({ line, text }) {
  const taken = checkbox(`take-${line}`, true, (isChecked) => {
    list.choices.is_taken[line] = isChecked;
  });
  taken.setAttribute("aria-label", `Take line ${line}`);

  const field = Object.assign(element("input", ""), { id: `name-${line}`, dir: "auto" });
  field.setAttribute("aria-label", `Name for line ${line}`);
  field.onchange = () => {
    list.choices.corrected[line] = field.value;
    refresh();
  };

  const move = checkbox(`move-${line}`, false, (isChecked) => {
    list.moved = list.moved.filter((other) => other !== field.defaultValue);
    if (isChecked) list.moved.push(field.defaultValue);
  });
  const note = Object.assign(element("div", ""), { id: `note-${line}` });
  const outcome = element("div", "", note, element("label", "", move, "It is the same person, so move them here"));
  return [taken, String(line), element("bdi", "", text), field, outcome];
}

/**
 * @param {Row} row
 * @returns {void}
 */
function updateRow({ line, name, kind, note }) {
  const field = input(`name-${line}`);
  const isBeingTyped =
    field === document.activeElement && field.value !== (list.choices.corrected[line] ?? field.defaultValue);
  field.defaultValue = name;
  if (!isBeingTyped) field.value = name;
  field.disabled = kind === "skipped";
  input(`take-${line}`).checked = kind !== "skipped";
  const move = input(`move-${line}`);
  move.checked = kind === "moved";
  move.parentElement?.toggleAttribute("hidden", kind !== "outsider" && kind !== "moved");
  Object.assign(byId(`note-${line}`), { className: kind, textContent: note });
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
function input(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @returns {void} */
function draw() {
  const contents = document.getElementById("preview");
  if (!contents) return;
  const [fault, rows, unlisted] = contents.children;
  fault.textContent = preview.fault;
  if (rows.querySelectorAll("tbody tr").length !== preview.rows.length) {
    rows.replaceChildren(table(["Take", "Line", "In the list", "Name", "What happens"], preview.rows.map(makeRow)));
  }
  for (const row of preview.rows) updateRow(row);
  const names = preview.unlisted.join(", ");
  unlisted.textContent = names && `These members are not in the list, and stay as they are: ${names}.`;
}

// The list comes from whichever of the two the host used last.
form.file.onchange = () => (form.list.value = "");
form.list.oninput = () => (form.file.value = "");
onSubmit(form, open);
